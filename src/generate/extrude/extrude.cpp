// An extrusion is a sweep of a prism, stretched from each corner to the next, with flat end pieces for caps.
#include "generate/extrude/extrude.hpp"

#include <fmt/core.h>

#include "core/clusters.hpp"
#include "core/limits.hpp"
#include "generate/extrude/prism.hpp"
#include "generate/sweep/junction_arms.hpp"
#include "generate/sweep/swept_layer.hpp"
#include "generate/sweep/swept_mesh.hpp"
#include "layout/layer_setup.hpp"

namespace splinecast {
namespace {

/// Metres. A cut is placed by a float fraction of its prism, which over this length is good to 0.1 mm.
constexpr double longest_prism = 500;
constexpr float prism_noise = 2e-7F;

/// Fits the texture's repeats to a run as if each were a piece. Returns the run that is then filled, and the repeats
/// per metre.
std::pair<Interval, double> fit_repeats(const Line& line, Interval run, std::size_t count, Fit fit,
                                        const ExtrudeOptions& options) {
    constexpr double rounding = 1e-9;
    if (count > 0) {
        return {run, static_cast<double>(count) / run.length()};
    }
    if (fit == Fit::stretch && line.closed()) {
        return {run, std::max(1.0, std::round(line.length() / options.uv_length)) / line.length()};
    }
    const double whole = std::floor(run.length() / options.uv_length + rounding) * options.uv_length;
    if (fit == Fit::whole && whole < run.length() * (1 - rounding)) {
        run = {run.from, run.from + whole};
    }
    return {run, 1 / options.uv_length};
}

/// Where one prism must end and the next start. With no cuts, the line's own points are all that give it a shape.
std::vector<double> prism_stops(const Route& route, bool subdivide) {
    constexpr double least_leg = 1e-3;
    const std::vector<double>& own = subdivide ? route.line.corners() : route.line.curve().knot_distances();
    std::vector<double> stops = own;
    std::vector<double> wanted = route.joints;  // A prism for each arc is far quicker to cut than one for a whole kerb.
    for (std::size_t chunk = 1; chunk < route.chunking.count; ++chunk) {
        wanted.push_back(route.line.line_distance(route.chunking.start_of(chunk)));
    }
    thin_out(wanted, least_leg);
    for (const double stop : wanted) {
        const auto near = std::ranges::lower_bound(own, stop - least_leg);
        const bool is_at_an_end = std::min(stop, route.line.length() - stop) < least_leg;
        if (!is_at_an_end && (near == own.end() || *near > stop + least_leg)) {
            stops.push_back(stop);
        }
    }
    if (route.chunking.count > 1 && route.line.closed()) {
        stops.push_back(0);
    }
    std::ranges::sort(stops);
    return stops;
}

Tiling prisms_along(const Route& route, std::size_t number, const Interval& run, const TileKit& kit,
                    const std::vector<double>& stops) {
    Tiling tiling{.line = route.line,
                  .run = run,
                  .joints = {run.from},
                  .chunking = route.chunking,
                  .subject = route.subject,
                  .mouths = route.mouths_of(number)};
    const auto [start, end] = kit.ends_for(run, tiling.mouths);
    if (start) {
        tiling.add(*start, run.from);
    }
    for (const Interval& leg : split_run({run.from, run.to}, stops, route.line.length())) {
        const auto prisms = static_cast<std::size_t>(std::ceil(leg.length() / longest_prism));
        for (std::size_t i = 1; i <= prisms; ++i) {
            tiling.add(0, std::lerp(leg.from, leg.to, static_cast<double>(i) / static_cast<double>(prisms)));
        }
    }
    if (end) {
        tiling.add(*end, run.to);
    }
    return tiling;
}

void add_tilings(const Route& route, const TileKit& kit, const ExtrudeOptions& options, std::vector<Tiling>& tilings) {
    const std::size_t count = options.layout.count;
    check_piece_count(static_cast<double>(count), "repeats", "use a smaller count");
    const std::vector<std::size_t> counts =
        count > 0 ? share_count(route.runs, count) : std::vector<std::size_t>(route.runs.size());
    const std::vector<double> stops = prism_stops(route, options.cuts.subdivide);
    for (std::size_t i = 0; i < route.runs.size(); ++i) {
        const Fit fit = fit_up_to(route.mouths_of(i)[1], options.layout.fit);
        if (const auto [run, repeats] = fit_repeats(route.line, route.runs[i], counts[i], fit, options);
            run.length() > 0) {
            tilings.push_back(prisms_along(route, i, run, kit, stops));
            tilings.back().v_per_metre = repeats;
            tilings.back().v_origin = count > 0 || options.layout.fit == Fit::whole ? run.from : 0;
        }
    }
}

}  // namespace

void add_extrusion(const std::vector<Route>& routes, const Profile& profile, const ExtrudeOptions& options,
                   LayerPlan& layer, Diagnostics& diagnostics) {
    const Prism prism(profile, options.paint ? options.paint->material() : nullptr, options);
    for (const bool turned : {false, true}) {
        TileKit kit({prism.sides}, options.caps ? prism.start : std::nullopt, options.caps ? prism.end : std::nullopt,
                    turned, options.layout, options.width);
        kit.tiles.front().noise = prism_noise;
        kit.tiles.front().is_prism = true;
        std::vector<Tiling> tilings;
        for (const Route& route : routes) {
            if (route.line.is_turned() == turned) {
                add_tilings(route, kit, options, tilings);
            }
        }
        layer.pieces += tilings.size();
        if (!turned) {
            pave_junctions(kit, tilings, options.layout, options.width, layer);
        }
        if (!tilings.empty()) {
            add_swept_mesh(std::move(kit), tilings, options.cuts, false, layer, diagnostics);
        }
    }
}

Layer extrude(const std::vector<Path>& paths, const Profile& profile, const ExtrudeOptions& options,
              Diagnostics& diagnostics) {
    check_cut_options(options.cuts);
    if (!(options.uv_length > 0)) {
        throw Error("the length of a texture's repeat must be above 0");
    }
    check_finite("the length of a texture's repeat", {options.uv_length});
    LayerPlan layer = start_layer(paths, options.layout, "extrude");
    Rectangle bounds{Vec2(profile.points.empty() ? 0 : infinity), Vec2(profile.points.empty() ? 0 : -infinity)};
    std::ranges::for_each(profile.points, [&](const ProfilePoint& point) { bounds.add(point.position); });
    check_finite("a point of the profile", {bounds.min.x, bounds.max.x});
    const Footprint footprint = bent_footprint({bounds.min.x, bounds.max.x}, options.width);
    add_extrusion(plan_routes(paths, options.layout, Drape::path, footprint, layer, diagnostics), profile, options,
                  layer, diagnostics);
    if (layer.blocks.empty() && layer.paving.junctions.empty() &&
        !left_empty_by_fit(options.layout, layer, diagnostics)) {
        throw Error(fmt::format("no whole repeat of {} m fits in the run; use a smaller --uv-length, or another --fit",
                                options.uv_length));
    }
    return finished_bent(std::move(layer));
}

}  // namespace splinecast
