// Fits tiles and end pieces to each run.
#include <fmt/core.h>

#include "core/limits.hpp"
#include "generate/sweep/junction_arms.hpp"
#include "generate/sweep/swept_layer.hpp"
#include "generate/sweep/swept_mesh.hpp"
#include "layout/layer_setup.hpp"
#include "layout/routes.hpp"
#include "layout/runs.hpp"
#include "layout/variety/picks.hpp"
#include "mesh/tile/tile_ends.hpp"
#include "mesh/tile/tile_joins.hpp"

namespace splinecast {
namespace {

class TileFitter {
public:
    TileFitter(TileKit& kit, Fit fit, Picker picker)
        : kit_(&kit), usual_fit_(fit), fit_(fit), picker_(std::move(picker)) {}

    /// Tiles one run, and sets `stretch` and `pieces`. A `count` of 0 leaves the number of tiles to the fit.
    Tiling fit(const Route& route, std::size_t number, std::size_t count, Diagnostics& diagnostics) {
        const Line& line = route.line;
        const Interval& run = route.runs[number];
        const auto [start, end] = ends_of(route, number);
        fit_ = fit_up_to(route.mouths_of(number)[1], usual_fit_);
        const Interval middle{run.from + length_of(start), run.to - length_of(end)};
        const double slack = run.length() * piece_length_noise + kit_->tiles.front().noise;
        if (middle.length() < (count > 0 ? slack : -slack) && (start || end)) {
            const Interval place = on_path(line, run);
            throw Error(
                fmt::format("the end pieces need {:.4g} m, and leave no room in the run from {:.2f} m to {:.2f} m; "
                            "lengthen it or leave it out, or use shorter ones",
                            run.length() - middle.length(), place.from, place.to));
        }
        Tiling tiling{.line = line, .run = run, .joints = {run.from}, .mouths = route.mouths_of(number)};
        if (start) {
            tiling.add(*start, std::min(middle.from, run.to));
        }
        stretch = 1;
        pieces = 0;
        const bool has_middle = middle.length() > slack || (!start && !end);
        if (has_middle && !picker_.has_pattern()) {
            add_tiles(middle, count, slack, tiling);
        } else if (has_middle &&
                   !add_pattern(route.for_pattern(number, run, diagnostics), middle, count, slack, tiling)) {
            return {.line = line};
        }
        if (end) {
            const bool fills_run = tiling.joints.back() >= middle.to - slack;
            tiling.add(*end, fills_run ? run.to : tiling.joints.back() + length_of(end));
        }
        return tiling;
    }

    [[nodiscard]] bool has_room_for_ends(const Route& route, std::size_t run) const {
        const auto [start, end] = ends_of(route, run);
        return route.runs[run].length() > length_of(start) + length_of(end);
    }

    double stretch = 1;
    std::size_t pieces = 0;

private:
    [[nodiscard]] std::array<std::optional<std::uint32_t>, 2> ends_of(const Route& route, std::size_t run) const {
        return kit_->ends_for(route.runs[run], route.mouths_of(run));
    }

    [[nodiscard]] double length_of(std::optional<std::uint32_t> tile) const {
        return tile ? kit_->tiles[*tile].length() : 0;
    }
    [[nodiscard]] double length_at(std::size_t index) const { return length_of(picker_(picked_ + index)); }

    void add_tiles(const Interval& middle, std::size_t count, double slack, Tiling& tiling) {
        long double total = 0;  // Wider than a double, so that millions of tiles add up without drift.
        while (count > 0 ? pieces < count : total + length_at(pieces) <= middle.length() + slack) {
            total += length_at(pieces++);
        }
        const double remainder = middle.length() - static_cast<double>(total);
        const bool fills = count > 0 || fit_ == Fit::stretch || (pieces > 0 && remainder <= slack);
        if (count == 0 && fit_ == Fit::stretch && (pieces == 0 || remainder >= length_at(pieces) / 2)) {
            total += length_at(pieces++);
        }
        stretch = fills ? static_cast<double>(middle.length() / total) : 1;
        long double done = 0;
        for (std::size_t i = 0; i < pieces; ++i) {
            done += length_at(i);
            tiling.add(picker_(picked_ + i),
                       fills && i + 1 == pieces ? middle.to : static_cast<double>(middle.from + done * stretch));
        }
        if (!fills && fit_ == Fit::cut) {
            if (const std::optional<std::uint32_t> last = kit_->add_clipped(picker_(picked_ + pieces), remainder)) {
                tiling.add(*last, middle.to);
            }
            ++pieces;
        }
        picked_ += pieces;
    }

    /// False if the run is to stay empty.
    bool add_pattern(const Picker::Run& run, const Interval& middle, std::size_t count, double slack, Tiling& tiling) {
        std::vector<double> lengths;
        lengths.reserve(kit_->variant_count);
        for (std::uint32_t variant = 0; variant < kit_->variant_count; ++variant) {
            lengths.push_back(length_of(variant));
        }
        const std::optional<Sequence> fitted =
            count > 0 ? picker_.counted_out(run, count) : picker_.fitted(run, lengths, middle.length(), fit_);
        if (!fitted) {
            return false;
        }
        const Sequence& sequence = *fitted;
        pieces = sequence.picks.size();
        long double total = 0;
        for (const std::uint32_t pick : sequence.picks) {
            total += lengths[pick];
        }
        const auto excess = static_cast<double>(total - middle.length());
        const bool stretches = count > 0 || fit_ == Fit::stretch || std::abs(excess) <= slack;
        stretch = stretches ? static_cast<double>(middle.length() / total) : 1;
        long double done = 0;
        for (std::size_t i = 0; i < pieces; ++i) {
            const std::uint32_t pick = sequence.picks[i];
            const bool is_clipped = !stretches && sequence.shortened == i;
            const double length = lengths[pick] - (is_clipped ? excess : 0);
            done += length;
            const bool ends_run = i + 1 == pieces && (stretches || fit_ == Fit::cut);
            if (const std::optional<std::uint32_t> tile = is_clipped ? kit_->add_clipped(pick, length) : pick) {
                tiling.add(*tile, ends_run ? middle.to : static_cast<double>(middle.from + done * stretch));
            }
        }
        return true;
    }

    TileKit* kit_;
    Fit usual_fit_;
    Fit fit_;  // Of the run that is being tiled.
    Picker picker_;
    std::size_t picked_ = 0;
};

void check_sweep(const SweepMeshes& meshes, const std::vector<Route>& routes, const SweepOptions& options,
                 double length) {
    double mean = 0;
    double shortest = infinity;
    for (const Mesh& tile : meshes.tiles) {
        check_has_length(*tile.data());
        mean += tile.data()->tile_length() / static_cast<double>(meshes.tiles.size());
        shortest = std::min(shortest, tile.data()->tile_length());
    }
    const bool is_even = options.layout.variety.weights.empty() && options.layout.variety.pattern.empty();
    const std::size_t count = options.layout.count;
    check_piece_count(count > 0 ? static_cast<double>(count) * static_cast<double>(routes.size())
                                : std::floor(length / (is_even ? mean : shortest)),
                      "tiles", count > 0 ? "use a smaller --count" : "use a longer tile or a shorter path");
    if ((meshes.start || meshes.end) && !has_rules(options.layout) && !options.layout.ground.junctions &&
        std::ranges::all_of(routes, [](const Route& route) { return route.runs.front().ring; })) {
        throw Error("a closed path has no ends to put end pieces on; give it a --gap or --open, or leave them out");
    }
}

TileKit kit_of(const SweepMeshes& meshes, bool turned, const SweepOptions& options) {
    std::vector<MeshData> variants;
    std::ranges::transform(meshes.tiles, std::back_inserter(variants), [](const Mesh& mesh) { return *mesh.data(); });
    const auto data_of = [](const std::optional<Mesh>& mesh) {
        return mesh ? std::optional(*mesh->data()) : std::nullopt;
    };
    return {variants, data_of(meshes.start), data_of(meshes.end), turned, options.layout, options.width};
}

void tile_route(const Route& route, TileFitter fitter, std::size_t count, std::vector<Tiling>& tilings,
                LayerPlan& layer, Diagnostics& diagnostics) {
    const std::vector<std::size_t> counts =
        count > 0 ? share_count(route.runs, count) : std::vector<std::size_t>(route.runs.size());
    for (std::size_t i = 0; i < route.runs.size(); ++i) {
        if (layer.is_ruled && !fitter.has_room_for_ends(route, i)) {
            route.subject.note(layer.has_junctions
                                   ? "some runs between junctions are too short for the end pieces, and they stay empty"
                                   : "--where leaves runs that are too short for the end pieces, and they stay empty",
                               diagnostics);
            continue;
        }
        Tiling tiling = fitter.fit(route, i, counts[i], diagnostics);
        tiling.chunking = route.chunking;
        tiling.subject = route.subject;
        layer.pieces += fitter.pieces;
        note_stretch(layer, fitter.stretch, route.subject, on_path(route.line, route.runs[i]), diagnostics);
        if (!tiling.tiles.empty()) {
            tilings.push_back(std::move(tiling));
        }
    }
}

/// A tile whose own ends differ may be meant to lead from one variant to another, so only a join that fails counts.
void warn_of_seams(const TileKit& kit, const std::vector<Tiling>& tilings, Diagnostics& diagnostics) {
    if (std::ranges::all_of(kit.tiles, [](const Tile& tile) { return find_caps(tile).empty(); })) {
        Subject{tilings.front().subject.layer}.note("--weld has no effect, since no face closes an end of the tile",
                                                    diagnostics);
    }
    std::vector<TileRims> rims;
    std::ranges::transform(kit.tiles, std::back_inserter(rims), [](const Tile& tile) { return TileRims(tile); });
    for (const Tiling& tiling : tilings) {
        const std::size_t count = tiling.tiles.size();
        for (std::size_t i = 0; i + (tiling.meets_itself() ? 0 : 1) < count; ++i) {
            const std::uint32_t tile = tiling.tiles[i];
            const std::uint32_t next = tiling.tiles[(i + 1) % count];
            const auto is_uneven = [&](std::uint32_t own) {
                return own < kit.variant_count && rims[own].near != rims[own].far;
            };
            const bool are_variants = kit.sources[tile] < kit.variant_count && kit.sources[next] < kit.variant_count;
            if (are_variants && (is_uneven(tile) || is_uneven(next)) && rims[tile].far != rims[next].near) {
                tiling.subject.warn(
                    WarningKind::seam, on_path(tiling.line, tiling.run),
                    fmt::format("--weld cannot close the joins, since the two ends of {} do not match; give "
                                "both the same vertices, to within 0.1 mm, or leave --weld out",
                                kit.tiles[is_uneven(tile) ? tile : next].file),
                    diagnostics);
                break;
            }
        }
    }
}

}  // namespace

Layer sweep(const std::vector<Path>& paths, const SweepMeshes& meshes, const SweepOptions& options,
            Diagnostics& diagnostics) {
    check_cut_options(options.cuts);
    if (meshes.tiles.empty()) {
        throw Error("a sweep needs a tile");
    }
    LayerPlan layer = start_layer(paths, options.layout, "sweep");
    const Picker picker(options.layout, meshes.tiles);
    const std::vector<Route> routes =
        plan_routes(paths, options.layout, Drape::path, bent_footprint(span_across(meshes.tiles), options.width), layer,
                    diagnostics);
    check_sweep(meshes, routes, options, layer.length);
    for (const bool turned : {false, true}) {
        std::optional<TileKit> kit;
        std::vector<Tiling> tilings;
        for (std::size_t i = 0; i < routes.size(); ++i) {
            if (routes[i].line.is_turned() == turned) {
                TileKit& own = kit ? *kit : kit.emplace(kit_of(meshes, turned, options));
                tile_route(routes[i], {own, options.layout.fit, picker.for_route(i)}, options.layout.count, tilings,
                           layer, diagnostics);
            }
        }
        if (!turned && !layer.paving.junctions.empty()) {
            pave_junctions(kit ? *kit : kit_of(meshes, false, options), tilings, options.layout, options.width, layer);
        }
        if (kit && !tilings.empty()) {
            if (options.weld) {
                warn_of_seams(*kit, tilings, diagnostics);
            }
            add_swept_mesh(std::move(*kit), tilings, options.cuts, options.weld, layer, diagnostics);
        }
    }
    if (layer.blocks.empty() && layer.paving.junctions.empty() &&
        !left_empty_by_fit(options.layout, layer, diagnostics)) {
        throw Error(fmt::format("no whole tile of {:.6g} m fits in the run; use --fit stretch or --fit cut",
                                meshes.tiles.front().data()->tile_length()));
    }
    return finished_bent(std::move(layer));
}

}  // namespace splinecast
