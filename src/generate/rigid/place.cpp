// Places rigid props along each route, in the line's frames.
#include <fmt/core.h>

#include "core/limits.hpp"
#include "generate/rigid/rigid_collider.hpp"
#include "layout/layer_setup.hpp"
#include "layout/picks.hpp"
#include "layout/posture.hpp"
#include "layout/routes.hpp"

namespace splinecast {
namespace {

struct Spot {
    double distance = 0;
    Approach approach = Approach::leaving;
};

void add_counted(const Interval& run, std::size_t count, std::vector<Spot>& spots) {
    const std::size_t pieces = run.ring ? count : count - 1;
    if (pieces == 0) {
        spots.push_back({(run.from + run.to) / 2});
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        spots.push_back({std::lerp(run.from, run.to, static_cast<double>(i) / static_cast<double>(pieces)),
                         i == pieces ? Approach::arriving : Approach::leaving});
    }
}

/// Adds spots `spacing` apart along a run. Returns the factor by which the spacing was stretched.
double add_spaced(const Interval& run, double spacing, Fit fit, std::vector<Spot>& spots) {
    constexpr double same_place = 1e-6;
    const double nearest = std::max(1.0, std::round(run.length() / spacing));
    if (fit == Fit::stretch || std::abs(run.length() - nearest * spacing) <= same_place) {
        add_counted(run, static_cast<std::size_t>(nearest) + (run.ring ? 0 : 1), spots);
        return run.length() / nearest / spacing;
    }
    const auto whole = static_cast<std::size_t>(run.length() / spacing);
    for (std::size_t i = 0; i < whole + (run.ring && fit == Fit::whole && whole > 0 ? 0 : 1); ++i) {
        spots.push_back({run.from + static_cast<double>(i) * spacing});
    }
    if (fit == Fit::cut && !run.ring) {
        spots.push_back({run.to, Approach::arriving});
    }
    return 1;
}

/// The place in the route's runs that is nearest to a distance on its line.
Spot nearest_in_runs(const Route& route, double distance) {
    const double lap = route.line.closed() ? route.line.length() : 0;
    Spot nearest;
    double least_miss = infinity;
    for (const Interval& run : route.runs) {
        for (const double wanted : {distance, distance + lap, distance - lap}) {
            if (const double inside = std::clamp(wanted, run.from, run.to); std::abs(inside - wanted) < least_miss) {
                least_miss = std::abs(inside - wanted);
                nearest = {inside, inside == run.to && !run.ring ? Approach::arriving : Approach::leaving};
            }
        }
    }
    return nearest;
}

/// The spots for the --at distances that are within the range. One where the line has no room goes to where the line
/// resumes.
std::vector<Spot> named_spots(const Route& route, const PlaceOptions& options, Diagnostics& diagnostics) {
    constexpr double rounding = 1e-3;
    const Spline& path = route.line.path();
    const Interval range = chosen_range(path, options.layout);
    std::vector<Spot> spots;
    for (const double given : options.at) {
        double distance = checked_distance(path, given, "--at");
        distance += path.closed() && distance < range.from - rounding ? path.length() : 0;
        if (distance >= range.from - rounding && distance <= range.to + rounding) {
            spots.push_back(nearest_in_runs(route, route.line.line_distance(distance)));
        } else {
            route.subject.note(fmt::format("--at {} is not between --from and --to, so it places nothing", given),
                               diagnostics);
        }
    }
    std::ranges::sort(spots, {}, &Spot::distance);
    return spots;
}

std::vector<Spot> spots_along(const Route& route, const PlaceOptions& options, LayerPlan& layer,
                              Diagnostics& diagnostics) {
    if (!options.at.empty()) {
        return named_spots(route, options, diagnostics);
    }
    std::vector<Spot> spots;
    const std::vector<std::size_t> counts =
        options.layout.count > 0 ? share_count(route.runs, options.layout.count) : std::vector<std::size_t>();
    for (std::size_t i = 0; i < route.runs.size(); ++i) {
        if (counts.empty()) {
            note_stretch(layer, add_spaced(route.runs[i], options.spacing, options.layout.fit, spots), route.subject,
                         on_path(route.line, route.runs[i]), diagnostics);
        } else {
            add_counted(route.runs[i], counts[i], spots);
        }
    }
    return spots;
}

InstanceSet props_at(const Line& line, std::vector<Spot> spots, const std::vector<Mesh>& meshes, const Picker& picker,
                     bool upright) {
    InstanceSet set{.part = Part::prop, .meshes = mesh_list(meshes), .count = spots.size(), .footing = line.footing()};
    for (std::size_t i = 0; i < set.count && meshes.size() > 1; ++i) {
        set.picks.push_back(picker(i));
    }
    set.at = [=, list = set.meshes,
              all = std::make_shared<const std::vector<Spot>>(std::move(spots))](std::size_t index) {
        const auto [distance, approach] = (*all)[index];
        const PosedStation at = posed_station(line, {upright}, distance, approach);
        const double facing = line.is_turned() ? -1 : 1;
        const MeshData* mesh = list[picker(index)].get();
        return Instance{
            line.path_distance(distance, approach),
            {at.position + y_axis * at.ground_level - at.forward * (mesh == nullptr ? 0 : facing * mesh->post_z),
             Pose::rotation_to(at.left * facing, at.up, at.forward * facing)}};
    };
    return set;
}

}  // namespace

Layer place(const std::vector<Path>& paths, const std::vector<Mesh>& props, const PlaceOptions& options,
            Diagnostics& diagnostics) {
    check_finite("the spacing", {options.spacing});
    if (options.at.empty() && options.layout.count == 0 && !(options.spacing > 0)) {
        throw Error("props need a spacing, a count or distances, to know where they go");
    }
    LayoutOptions layout = options.layout;
    if (!options.at.empty()) {
        layout.gaps.clear();  // A prop at a named distance, such as a gate, may go in a gap.
    }
    LayerPlan layer = start_layer(paths, layout, "place");
    layer.instancing = options.instancing;
    const std::vector<Route> routes = plan_routes(paths, layout, Drape::line, layer, diagnostics);
    const std::size_t each = options.at.empty() ? layout.count : options.at.size();
    check_piece_count(each > 0 ? static_cast<double>(each) * static_cast<double>(routes.size())
                               : std::ceil(layer.length / options.spacing),
                      "props", each > 0 ? "use a smaller --count" : "use a larger spacing or a shorter path");
    for (std::size_t i = 0; i < routes.size(); ++i) {
        layer.instances.push_back(props_at(routes[i].line, spots_along(routes[i], options, layer, diagnostics), props,
                                           {layout, props.size(), i}, layout.upright));
        layer.instances.back().chunking = routes[i].chunking;
        layer.pieces += layer.instances.back().count;
    }
    add_rigid_collider(layer);
    return Layer(std::make_shared<const LayerPlan>(std::move(layer)));
}

}  // namespace splinecast
