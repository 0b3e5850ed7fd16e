// Places rigid props along each route, in the line's frames.
#include "core/limits.hpp"
#include "generate/rigid/rigid_collider.hpp"
#include "generate/rigid/supports.hpp"
#include "layout/layer_setup.hpp"
#include "layout/runs.hpp"
#include "layout/variety/stance.hpp"

namespace splinecast {
namespace {

/// The line's own warning does not cover the props that jitter has moved off it.
void warn_of_strays(const LaidProps& props, const Subject& subject, Diagnostics& diagnostics) {
    const auto strays = [&](std::size_t i) {
        return std::isnan(props.ground->original().height(in_plan(props.at(props.spots[i]).pose.translation)));
    };
    for (const Interval& stretch : props.stretches_of(strays)) {
        warn_off_ground(*props.ground, subject, "each prop, once jittered,", stretch, diagnostics);
    }
}

void add_props(LaidProps props, const Route& route, LayerPlan& layer, Diagnostics& diagnostics) {
    if (props.ground && props.variety.jitter_across != 0) {
        warn_of_strays(props, route.subject, diagnostics);
    }
    InstanceSet& set = layer.instances.emplace_back(set_for(props, route.chunking));
    set.footing = props.line.footing();
    set.at = [laid = std::make_shared<const LaidProps>(std::move(props))](std::size_t index) {
        return laid->at(laid->spots[index]);
    };
    layer.pieces += set.count;
}

}  // namespace

Layer place(const std::vector<Path>& paths, const std::vector<Mesh>& props, const PlaceOptions& options,
            Diagnostics& diagnostics) {
    check_finite("the spacing", {options.spacing});
    check_variety(options.layout.variety);
    const std::size_t named = options.at.size() + options.also_at.size();
    if (named == 0 && options.layout.count == 0 && !(options.spacing > 0)) {
        throw Error("props need a spacing, a count or distances, to know where they go");
    }
    LayoutOptions layout = options.layout;
    if (named > 0) {  // A prop at a named distance, such as a gate, may go in a gap.
        layout.gaps.clear();
        layout.rules.gaps.clear();
    }
    LayerPlan layer = start_layer(paths, layout, "place");
    layer.instancing = options.instancing;
    layer.is_rigid = true;
    const Picker picker(layout, props);
    const Drape usual = options.reach ? Drape::path : Drape::line;
    const std::vector<Route> routes =
        plan_routes(paths, layout, usual, {named > 0 ? Footprint::AtJunction::passes : Footprint::AtJunction::stops},
                    layer, diagnostics);
    const std::size_t each = named > 0 ? named : layout.count;
    check_piece_count(each > 0 ? static_cast<double>(each) * static_cast<double>(routes.size())
                               : std::ceil(layer.length / options.spacing),
                      "props", each > 0 ? "use a smaller --count" : "use a larger spacing or a shorter path");
    const std::optional<Supports> supports =
        options.reach ? std::make_optional<Supports>(paths, props, *options.reach, layout) : std::nullopt;
    for (std::size_t i = 0; i < routes.size(); ++i) {
        LaidProps laid{routes[i].line,
                       spots_along(routes[i], options, picker.for_route(i), layer, diagnostics),
                       mesh_list(props),
                       picker.for_route(i),
                       layout.variety,
                       layout.upright || options.reach,
                       drapes_line(layout.ground, usual) ? layout.ground.terrain->ground() : nullptr};
        supports ? supports->add(std::move(laid), routes[i], layer, diagnostics)
                 : add_props(std::move(laid), routes[i], layer, diagnostics);
    }
    layer.is_left_empty = layer.is_left_empty || (layer.pieces == 0 && (supports || has_rules(layout)));
    add_rigid_collider(layer);
    return finished(std::move(layer));
}

}  // namespace splinecast
