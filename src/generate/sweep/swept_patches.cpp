// Makes a SweptMesh's patches: the pieces that are trimmed or cleared of slivers together.
#include <atomic>
#include <map>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "generate/bend/slice_maps.hpp"
#include "generate/folds/trim.hpp"
#include "generate/sweep/swept_mesh.hpp"
#include "layout/routes.hpp"
#include "mesh/grounding.hpp"
#include "mesh/processing/slivers.hpp"

namespace splinecast {
namespace {

/// Patches are kept up to this many vertices in all, which is about 8 MB. The rest are made again when they are
/// written, so memory stays flat.
constexpr std::size_t most_kept_vertices = 150'000;

/// The finest tolerance in a fold, as a fraction of the cross-section's radius. The time taken there grows with the
/// square of the number of slices.
constexpr double finest_share = 1e-4;

/// Whether a stretch overlaps any pinch. On a closed path the stretch may pass the start.
bool meets_any(const std::vector<Interval>& pinches, const Interval& stretch) {
    const auto next = std::ranges::lower_bound(pinches, stretch.from, {}, &Interval::to);
    if (stretch.to < stretch.from) {
        return next != pinches.end() || pinches.front().from <= stretch.to;
    }
    return next != pinches.end() && next->from <= stretch.to;
}

/// A primitive with the tile's own positions, normals and tangents, and the attributes that bending gave it.
Geometry unbent_geometry(const SlicedPrimitive& primitive, const Geometry& bent) {
    Geometry geometry{.attributes = bent.attributes, .indices = bent.indices};
    const auto& [normal_x, normal_y, normal_z] = primitive.normal;
    const auto& [tangent_x, tangent_y, tangent_z, hand] = primitive.tangent;
    for (std::size_t i = 0; i < primitive.counts().vertices; ++i) {
        geometry.positions.emplace_back(primitive.x[i], primitive.y[i], 0);
        geometry.normals.emplace_back(normal_x[i], normal_y[i], normal_z[i]);
        if (!hand.empty()) {
            geometry.tangents.emplace_back(tangent_x[i], tangent_y[i], tangent_z[i], hand[i]);
        }
    }
    return geometry;
}

/// Lays trimmed parts on the ground. Held vertices are on it already, and must keep their bits.
void ground_trimmed(std::vector<Geometry>& parts, const std::vector<glm::vec3>& held, const Grounding& grounding) {
    std::map<std::array<float, 2>, std::vector<float>> held_heights;
    for (const glm::vec3& position : held) {
        held_heights[{position.x, position.z}].push_back(position.y);
    }
    for (Geometry& part : parts) {
        for (std::size_t i = 0; i < part.positions.size(); ++i) {
            const glm::vec3 before = part.positions[i];
            ground_vertices(part, i, i + 1, grounding);
            if (const auto found = held_heights.find({before.x, before.z});
                found != held_heights.end() && std::ranges::count(found->second, before.y) > 0) {
                part.positions[i] = before;
            }
        }
    }
}

double grain_of(const std::vector<Geometry>& parts, const std::vector<Vec2>& outline) {
    const Box bounds = bounds_of(parts);
    Box section;
    std::ranges::for_each(outline, [&](const Vec2& point) { section.add(Vec3(point, 0)); });
    return float_grain(bounds.reach(), std::min(glm::length(section.size()), glm::length(bounds.size())) / 2);
}

}  // namespace

void SweptMesh::gather_patches() {
    std::map<const Spline*, std::vector<Interval>> pinches;
    std::map<std::pair<std::uint32_t, std::size_t>, std::uint32_t> of_zones;
    bool follows_pinch = false;
    for (std::size_t item = 0; item < pieces_.size(); ++item) {
        PlannedPiece& planned = pieces_[item];
        const BentRun& run = runs_[planned.run];
        const Spline& path = run.bend.line().path();
        const auto [known, is_new] = pinches.try_emplace(&path);
        if (is_new) {
            known->second = find_pinches(path, kit_.posture);
        }
        const auto next = static_cast<std::uint32_t>(patches_.size());
        const bool goes_on = std::exchange(follows_pinch, false) && pieces_[item - 1].run == planned.run;
        if (const std::optional<FoldZones::Place> place = run.zones.place_of(planned.piece.middle())) {
            planned.patch = of_zones.try_emplace({planned.run, place->zone}, next).first->second;
        } else if (!known->second.empty() &&
                   meets_any(known->second, on_path(run.bend.line(), {planned.piece.from, planned.piece.to}))) {
            planned.patch = goes_on ? next - 1 : next;
            follows_pinch = true;
        } else {
            continue;
        }
        Patch& patch = planned.patch == next ? patches_.emplace_back() : patches_[planned.patch];
        patch.pieces.push_back(item);
        planned.first_part = static_cast<std::uint32_t>(patch.counts.size());
        patch.counts.resize(patch.counts.size() + kit_.tiles[planned.tile].primitives.size());
    }
}

// Which patches are kept may vary with the threads' timing. What is written does not.
void SweptMesh::measure_patches(const CutOptions& options) {
    std::atomic<std::size_t> kept_vertices{0};
    std::atomic<double> triangles{0};
    ProgressMeter progress("trimming", patches_.size());
    parallel_for(patches_.size(), [&](std::size_t number) {
        Patch& patch = patches_[number];
        const PlannedPiece& first = pieces_[patch.pieces.front()];
        const BentRun& run = runs_[first.run];
        if (const std::optional<FoldZones::Place> place = run.zones.place_of(first.piece.middle())) {
            patch.ribbon = std::make_shared<const TrimmedRibbon>(bent_shape(run.bend, options, finest_share),
                                                                 run.zones.all()[place->zone], origin_);
        }
        std::shared_ptr<const std::vector<Geometry>> parts = patch_parts(patch);
        std::size_t vertices = 0;
        for (std::size_t i = 0; i < parts->size(); ++i) {
            patch.counts[i] = {(*parts)[i].positions.size(), (*parts)[i].triangle_count()};
            vertices += patch.counts[i].vertices;
            check_triangle_count(triangles += static_cast<double>(patch.counts[i].triangles), options.max_triangles);
        }
        // A patch that is spread over many blocks would be made again for each.
        const auto changes_chunk = [&](std::size_t item) {
            return item > 0 && chunk_of(pieces_[item]) != chunk_of(pieces_[item - 1]);
        };
        const auto blocks = vertices / preferred_vertices +
                            static_cast<std::size_t>(std::ranges::count_if(patch.pieces, changes_chunk));
        if (blocks >= 4 || kept_vertices.fetch_add(vertices) < most_kept_vertices) {
            patch.ready = std::move(parts);
        }
        progress.advance();
    });
}

/// Whether a piece's start, and its end, meet a junction, or a piece that is not in its patch.
std::array<bool, 2> SweptMesh::held_ends(std::size_t item) const {
    const PlannedPiece& own = pieces_[item];
    const auto run = std::ranges::equal_range(pieces_, own.run, {}, &PlannedPiece::run);
    const Interval& whole = runs_[own.run].bend.run();
    const auto is_held = [&](const PlannedPiece& before, const PlannedPiece& after) {
        const bool is_seam = whole.ring && before.piece.to == whole.to && after.piece.from == whole.from;
        return before.patch != after.patch && (before.piece.to == after.piece.from || is_seam);
    };
    const auto [starts_at_junction, ends_at_junction] = runs_[own.run].meets_junction;
    return {&own == &run.front() ? starts_at_junction || is_held(run.back(), own) : is_held(pieces_[item - 1], own),
            &own == &run.back() ? ends_at_junction || is_held(own, run.front()) : is_held(own, pieces_[item + 1])};
}

/// Bends a piece in the ordinary way, and for a zone's patch also says where in its ribbon each vertex belongs.
void SweptMesh::add_to_patch(std::size_t item, const Patch& patch, std::vector<Geometry>& bent,
                             std::vector<UnbentPart>& unbent, std::vector<glm::vec3>& held) const {
    const PlannedPiece& planned = pieces_[item];
    const Piece& piece = planned.piece;
    const Tile& tile = kit_.tiles[planned.tile];
    const BentRun& run = runs_[planned.run];
    const std::shared_ptr<const SlicedTile> sliced = cut_tiles_.sliced(planned.cutting);
    const auto parts = std::span(bent).subspan(planned.first_part, sliced->primitives.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        resize_part(parts[i], surfaces_[first_surfaces_[planned.tile] + i], sliced->primitives[i].counts(),
                    Fill::everything);
    }
    std::vector<Counts> done(parts.size());
    SliceMaps maps(run.bend, origin_);
    add_piece(planned, *sliced, maps, Fill::everything, done, parts);

    const auto [holds_start, holds_end] = held_ends(item);
    const std::optional<FoldZones::Place> place = run.zones.place_of(piece.middle());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const SlicedPrimitive& primitive = sliced->primitives[i];
        UnbentPart part{unbent_geometry(primitive, parts[i]), {}, tile.partings, piece.stretch(tile)};
        for (std::size_t group = 0; group < sliced->groups.size(); ++group) {
            const float z = sliced->groups[group].first;
            const double distance = piece.distance_of(tile, z);
            const double along = place ? patch.ribbon->ribbon().along(run.zones.in_zone(distance, *place, run.bend),
                                                                      piece.approach_at(z, distance))
                                       : 0;
            for (Index vertex = primitive.group_starts[group]; vertex < primitive.group_starts[group + 1]; ++vertex) {
                part.vertices.push_back({{along}});
                if ((holds_start && z == piece.low) || (holds_end && z == piece.high)) {
                    part.vertices.back().held = held.emplace_back(parts[i].positions[vertex]);
                }
            }
        }
        unbent.push_back(std::move(part));
    }
}

std::shared_ptr<const std::vector<Geometry>> SweptMesh::patch_parts(const Patch& patch) const {
    if (patch.ready) {
        return patch.ready;
    }
    std::vector<Geometry> parts(patch.counts.size());
    std::vector<UnbentPart> unbent;
    std::vector<glm::vec3> held;
    for (const std::size_t item : patch.pieces) {
        add_to_patch(item, patch, parts, unbent, held);
    }
    if (patch.ribbon) {
        parts = trim_parts(*patch.ribbon, std::move(unbent), origin_);
        const Bend& bend = runs_[pieces_[patch.pieces.front()].run].bend;
        if (const Ground* ground = bend.line().footing().ground.get()) {
            const Interval& core = patch.ribbon->ribbon().zone().core;
            ground_trimmed(parts, held,
                           {*ground, origin_, bend.station((core.from + core.to) / 2, Approach::leaving).ground_level});
        }
    }
    remove_slivers(parts, held, patch.ribbon ? patch.ribbon->grain() : grain_of(parts, outline_));
    return std::make_shared<const std::vector<Geometry>>(std::move(parts));
}

}  // namespace splinecast
