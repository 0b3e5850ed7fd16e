// Plans a SweptMesh's cuts and blocks.
#include "generate/sweep/swept_mesh.hpp"

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/parallel.hpp"
#include "generate/cuts/cut_planner.hpp"
#include "generate/sweep/overhang.hpp"
#include "layout/routes.hpp"
#include "mesh/tile/tile_ends.hpp"

namespace splinecast {
namespace {

/// Tiles are planned in parallel in batches of this many, and then numbered in order.
constexpr std::size_t planning_batch = 2048;

/// A long run's tiles are sampled first, so that one that is far past the limit is refused without planning it all. The
/// sample stands for only a fraction of the rest, in case it is not typical.
constexpr std::size_t pilot_stride = 61;
constexpr std::size_t fewest_in_pilot = 16;
constexpr double pilot_trust = 0.75;

/// A kink that moves nothing by more than this fraction of the tolerance gets no mitre. Rounded handles make many such.
constexpr double unnoticed_share = 0.125;

double radius_of(const std::vector<Vec2>& outline) {
    return glm::length(*std::ranges::max_element(outline, {}, [](const Vec2& point) { return glm::length(point); }));
}

MitreOptions mitre_options(const std::vector<Vec2>& outline, const Tiling& tiling, const CutOptions& options) {
    const double lever = std::max(radius_of(outline), tiling.run.length() / static_cast<double>(tiling.tiles.size()));
    return {unnoticed_share * std::min(options.tolerance / lever, radians(options.max_angle)), options.subdivide};
}

std::size_t count_tiles(const std::vector<Tiling>& tilings) {
    std::size_t count = 0;
    for (const Tiling& tiling : tilings) {
        count += tiling.tiles.size();
    }
    return count;
}

/// The greatest length that the run gives to one of the kit's tiles. 0 if it has none of those.
double longest_laid(const Tiling& tiling, std::uint32_t tile) {
    double longest = 0;
    for (std::size_t i = 0; i < tiling.tiles.size(); ++i) {
        longest = std::max(longest, tiling.tiles[i] == tile ? tiling.joints[i + 1] - tiling.joints[i] : 0);
    }
    return longest;
}

/// Trimming needs cuts, so folds are trimmed only if tiles may be subdivided.
bool trims_folds(const CutOptions& options) {
    return options.subdivide && !options.keep_folds;
}

}  // namespace

SweptMesh::SweptMesh(TileKit kit, const std::vector<Tiling>& tilings, const CutOptions& options, bool weld,
                     const Vec3& origin)
    : kit_(std::move(kit)), origin_(origin), cut_tiles_(kit_.tiles) {
    Widening widening;
    for (const Tiling& tiling : tilings) {
        const Widening own = check_posture(tiling.line, tiling.run, kit_.posture);
        widening = {std::max(widening.size, own.size), own.change};
    }
    for (std::size_t i = 0; i < kit_.tiles.size(); ++i) {
        Tile& tile = kit_.tiles[i];
        tile.caps = weld ? find_caps(tile) : std::vector<Cap>();
        shapes_.emplace_back(tile, widening);
        first_surfaces_.push_back(kit_.sources[i] == i ? surfaces_.size() : first_surfaces_[kit_.sources[i]]);
        if (kit_.sources[i] == i) {
            std::ranges::transform(tile.primitives, std::back_inserter(surfaces_), &Primitive::surface);
        }
        whole_outline_.insert(whole_outline_.end(), shapes_.back().outline.begin(), shapes_.back().outline.end());
        if (i < kit_.variant_count) {
            outline_.insert(outline_.end(), shapes_.back().outline.begin(), shapes_.back().outline.end());
        }
    }
    std::vector<std::optional<BentRun>> runs(tilings.size());
    parallel_for(runs.size(), [&](std::size_t i) { runs[i].emplace(bent_run(tilings[i], options)); });
    for (std::optional<BentRun>& run : runs) {
        runs_.push_back(std::move(*run));
    }
    plan_pieces(tilings, options, weld);
    cut_tiles_.measure();
    gather_patches();
    measure_patches(options);
    pack_blocks();
}

std::span<const Counts> SweptMesh::counts_of(const PlannedPiece& planned) const {
    const std::span<const Counts> untrimmed = cut_tiles_.counts(planned.cutting);
    return planned.patch == no_patch
               ? untrimmed
               : std::span(patches_[planned.patch].counts).subspan(planned.first_part, untrimmed.size());
}

void SweptMesh::pack_blocks() {
    BlockPacker packer(surfaces_.size());
    std::size_t unlike_any = pieces_.size();
    for (const PlannedPiece& planned : pieces_) {
        const bool is_repeatable = planned.patch == no_patch && runs_[planned.run].v_per_metre == 0;
        packer.add(is_repeatable ? planned.cutting : unlike_any++, counts_of(planned), first_surfaces_[planned.tile],
                   chunk_of(planned));
    }
    blocks_ = std::move(packer).finish();
}

/// A piece's chunk is chosen by its middle, so that a cap at the very end of a run stays with the tile beside it.
std::size_t SweptMesh::chunk_of(const PlannedPiece& planned) const {
    const BentRun& run = runs_[planned.run];
    if (run.chunking.count == 1) {
        return run.chunking.first;
    }
    constexpr double most_inset = 1e-3;
    const double inset = std::min(most_inset, run.laid.length() / 2);
    const double middle = std::max(run.laid.from + inset, std::min(planned.piece.middle(), run.laid.to - inset));
    return run.chunking.at(run.bend.line().path_distance(middle));
}

std::vector<std::size_t> SweptMesh::buried_caps_of(const Tiling& tiling, std::size_t index) const {
    const std::size_t count = tiling.tiles.size();
    std::vector<std::size_t> buried;
    for (const bool far : {false, true}) {
        if (tiling.meets_itself() || index != (far ? count - 1 : 0)) {
            const Tile& neighbour = kit_.tiles[tiling.tiles[(index + (far ? 1 : count - 1)) % count]];
            std::ranges::copy(buried_caps(kit_.tiles[tiling.tiles[index]], neighbour, far), std::back_inserter(buried));
        } else if (tiling.mouths.at(far ? 1 : 0)) {
            const std::vector<Cap>& caps = kit_.tiles[tiling.tiles[index]].caps;
            for (std::size_t cap = 0; cap < caps.size(); ++cap) {
                buried.insert(buried.end(), caps[cap].far == far ? 1 : 0, cap);
            }
        }
    }
    return buried;
}

BentShape SweptMesh::bent_shape(const Bend& bend, CutOptions options, double finest_share) const {
    options.tolerance = std::max(options.tolerance, finest_share * radius_of(outline_));
    const auto needs_cutting = [this, &bend, options](const Interval& stretch) {
        return std::ranges::any_of(std::span(shapes_).first(kit_.variant_count), [&](const TileShape& shape) {
            return measure_in_fold(bend, shape, stretch).parts_needed(options) > 1;
        });
    };
    return {bend, whole_outline_, needs_cutting};
}

SweptMesh::BentRun SweptMesh::bent_run(const Tiling& tiling, const CutOptions& options) const {
    BentRun run{Bend(tiling.line, tiling.run, kit_.posture, outline_, mitre_options(outline_, tiling, options)),
                {tiling.joints.front(), tiling.joints.back()},
                tiling.v_per_metre,
                tiling.v_origin,
                tiling.chunking,
                tiling.subject,
                {tiling.mouths[0].has_value(), tiling.mouths[1].has_value()}};
    run.folds = find_folds(run.bend, outline_, run.laid, radius_of(outline_));
    if (trims_folds(options) && !run.folds.empty()) {
        Interval covered{run.laid.from, run.laid.to, tiling.meets_itself()};
        for (std::size_t i = 0; i < tiling.tiles.size(); ++i) {
            const Tile& tile = kit_.tiles[tiling.tiles[i]];
            const Piece whole{tiling.joints[i], tiling.joints[i + 1]};
            covered.from = std::min(covered.from, whole.tile_distance(tile, tile.slices.front()));
            covered.to = std::max(covered.to, whole.tile_distance(tile, tile.slices.back()));
        }
        constexpr double rough_share = 0.02;  // These ribbons only find how far each fold goes.
        run.zones = FoldZones(bent_shape(run.bend, {}, rough_share), run.folds, covered);
    }
    run.calm.resize(kit_.variant_count);
    for (std::uint32_t variant = 0; options.subdivide && variant < kit_.variant_count; ++variant) {
        if (const double longest = longest_laid(tiling, variant); longest > 0) {
            run.calm[variant] = {run.bend, shapes_[variant], longest / kit_.tiles[variant].length(), run.laid, options};
        }
    }
    return run;
}

/// Sets the `v_shift` of the piece that was planned last, so that V restarts in each chunk. A large V has too few
/// digits left for a GPU to tell a texture's rows apart.
void SweptMesh::restart_v_in_chunk() {
    PlannedPiece& planned = pieces_.back();
    const BentRun& run = runs_[planned.run];
    if (run.v_per_metre == 0 || run.chunking.length == 0) {
        return;
    }
    const PlannedPiece* before = pieces_.size() > 1 ? &pieces_[pieces_.size() - 2] : nullptr;
    const bool goes_on = before != nullptr && before->run == planned.run && chunk_of(*before) == chunk_of(planned);
    constexpr double rounding = 1e-9;
    planned.v_shift =
        goes_on ? before->v_shift : std::floor((planned.piece.from - run.v_origin) * run.v_per_metre + rounding);
}

std::vector<CutPiece> SweptMesh::plan_tile(const Tiling& tiling, const BentRun& run, std::size_t number,
                                           const CutOptions& options, AddedTriangles& added) const {
    const std::size_t count = tiling.tiles.size();
    const Bend& bend = run.bend;
    // A mitre this near to a joint could not be told from the end of a tile, so the joint moves to it.
    const auto noise_of = [&](std::size_t index) {
        const Tile& tile = kit_.tiles[tiling.tiles[index]];
        return tile.length() > 0 ? tile.noise * (tiling.joints[index + 1] - tiling.joints[index]) / tile.length() : 0;
    };
    const auto joint = [&](std::size_t index) {
        const double distance = tiling.joints[index];
        const bool is_run_end = distance == tiling.run.from || distance == tiling.run.to;
        return is_run_end
                   ? distance
                   : bend.snapped(distance, 2 * std::max(noise_of(index - 1), noise_of(std::min(index, count - 1))));
    };
    const std::uint32_t tile = tiling.tiles[number];
    const CalmStretches none;
    return CutPlanner(kit_.tiles[tile], shapes_[tile], bend, run.zones, tile < run.calm.size() ? run.calm[tile] : none,
                      options, added)
        .plan_tile(joint(number), joint(number + 1));
}

/// A batch holds the tiles of as many runs as fit, since a town has thousands of short ones.
void SweptMesh::plan_pieces(const std::vector<Tiling>& tilings, const CutOptions& options, bool weld) {
    ProgressMeter progress("planning", count_tiles(tilings));
    AddedTriangles added;
    std::vector<std::pair<std::uint32_t, std::size_t>> batch;  // Each is a run, and a tile in it.
    const auto plan_batch = [&] {
        std::vector<std::vector<CutPiece>> planned(batch.size());
        parallel_for(batch.size(), [&](std::size_t i) {
            planned[i] = plan_tile(tilings[batch[i].first], runs_[batch[i].first], batch[i].second, options, added);
            progress.advance();
        });
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const auto [run, number] = batch[i];
            const std::uint32_t tile = tilings[run].tiles[number];
            for (CutPiece& cut : planned[i]) {
                cut.cutting.dropped_caps = weld ? buried_caps_of(tilings[run], number) : std::vector<std::size_t>();
                pieces_.push_back({cut.piece, run, tile, cut_tiles_.add(tile, std::move(cut.cutting))});
                restart_v_in_chunk();
            }
        }
        batch.clear();
    };
    for (std::uint32_t run = 0; run < tilings.size(); ++run) {
        const std::size_t count = tilings[run].tiles.size();
        if (count >= pilot_stride * fewest_in_pilot) {
            AddedTriangles in_pilot{.weight = pilot_stride * pilot_trust};
            parallel_for((count + pilot_stride - 1) / pilot_stride, [&](std::size_t i) {
                static_cast<void>(plan_tile(tilings[run], runs_[run], i * pilot_stride, options, in_pilot));
            });
        }
        for (std::size_t number = 0; number < count; ++number) {
            batch.emplace_back(run, number);
            if (batch.size() == planning_batch) {
                plan_batch();
            }
        }
    }
    plan_batch();
}

void SweptMesh::warn_of_folds(const CutOptions& options, Diagnostics& diagnostics) const {
    for (const BentRun& run : runs_) {
        for (const Fold& fold : run.folds) {
            if (fold.depth > options.tolerance) {
                run.subject.warn(
                    WarningKind::fold, on_path(run.bend.line(), {fold.from, fold.to}),
                    fmt::format("the mesh is wider than the bend allows, and {} by {:.2f} m; ease the bend, as "
                                "--smooth does, or narrow the mesh",
                                trims_folds(options) ? "is trimmed where it would fold over" : "folds over",
                                fold.depth),
                    diagnostics);
            }
        }
    }
}

void SweptMesh::warn_of_overhangs(Diagnostics& diagnostics) const {
    const auto [right, left] = std::ranges::minmax(outline_, {}, [](const Vec2& point) { return point.x; });
    for (const BentRun& run : runs_) {
        warn_of_overhang(run.bend, run.laid, {right.x, left.x}, run.subject, diagnostics);
    }
}

}  // namespace splinecast
