// Props at random beside paths or inside them. Each belongs to the place on a path that is nearest to it, which decides
// its distance, its side and its chunk.
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "generate/rigid/rigid_collider.hpp"
#include "generate/scatter/plot.hpp"
#include "layout/layer_setup.hpp"
#include "layout/laying.hpp"
#include "layout/routes.hpp"
#include "layout/variety/picks.hpp"
#include "layout/variety/stance.hpp"

namespace splinecast {
namespace {

void check_scatter(const std::vector<Path>& paths, const ScatterOptions& options) {
    const Vec2 band = options.band.value_or(Vec2(0, 1));
    check_finite("the spacing, the band or the slope",
                 {options.spacing, band.x, band.y, options.max_slope.value_or(0)});
    check_variety(options.layout.variety);
    if (options.spacing <= 0) {
        throw Error("scattered props need a spacing above 0");
    }
    if (band.x < 0 || band.y <= band.x) {
        throw Error("a band must start at 0 or more, and end further out than it starts");
    }
    if (!options.band && std::ranges::none_of(paths, &Path::closed)) {
        throw Error("--inside needs a closed path; add --closed, or use --band");
    }
}

struct ScatteredProp {
    ScatteredPoint point;
    double distance = 0;
    std::uint32_t path = 0;
    bool is_left = false;
};

/// The props in order along each path in turn.
std::vector<ScatteredProp> props_in(const Plot& plot, const ScatterOptions& options) {
    const std::vector<ScatteredPoint> points = poisson_disc(plot.region(), options.spacing, Dice(options.layout.seed));
    std::vector<ScatteredProp> props(points.size());
    parallel_for(props.size(), [&](std::size_t i) {
        const Ribbons::Nearest near = plot.ribbons().nearest(points[i].place);
        props[i] = {points[i], near.distance, static_cast<std::uint32_t>(near.path), near.is_left};
    });
    std::ranges::stable_sort(props, {}, [](const ScatteredProp& prop) { return std::pair(prop.path, prop.distance); });
    return props;
}

InstanceSet set_of(const Path& path, std::vector<ScatteredProp> props, const std::vector<Mesh>& meshes,
                   const Picker& picker, const LayoutOptions& layout) {
    const std::shared_ptr<const Ground> ground = layout.ground.terrain ? layout.ground.terrain->ground() : nullptr;
    const auto pick_of = [picker](const ScatteredProp& prop) {
        return picker.at_random(thrown(prop.point.dice, Throw::pick));
    };
    InstanceSet set{.part = Part::prop,
                    .meshes = mesh_list(meshes),
                    .count = props.size(),
                    .footing = {layout.ground.drape == Drape::vertices ? ground : nullptr}};
    if (meshes.size() > 1) {
        std::ranges::transform(props, std::back_inserter(set.picks), pick_of);
    }
    set.at = [=, list = set.meshes, variety = layout.variety,
              all = std::make_shared<const std::vector<ScatteredProp>>(std::move(props))](std::size_t index) {
        const ScatteredProp& prop = (*all)[index];
        Vec3 left = x_axis;
        if (variety.facing) {
            const bool is_turned = variety.facing == Facing::path && !prop.is_left;
            left = level_left(path.spline().at(prop.distance).forward) * (is_turned ? -1.0 : 1.0);
        }
        const Vec3 position = at_height(prop.point.place, ground ? ground->height(prop.point.place) : 0);
        return Instance{prop.distance, prop_pose(position, {left, y_axis, glm::cross(left, y_axis)},
                                                 list[pick_of(prop)].get(), variety, prop.point.dice)};
    };
    return set;
}

void note_scatter(const std::vector<Path>& paths, const ScatterOptions& options, const LayerPlan& layer,
                  Diagnostics& diagnostics) {
    constexpr double far_from_floor = 1;
    if (layer.pieces == 0 && layer.length > 0) {
        Subject{layer.name}.note(
            "no prop finds a place, so the layer is empty; check the spacing, the band, the slope and the terrain",
            diagnostics);
    }
    const auto misses_floor = [&](const Path& path) {
        const Box bounds = path.spline().curve().bounds();
        return std::max(bounds.min.y, -bounds.max.y) > far_from_floor;
    };
    if (!options.layout.ground.terrain && std::ranges::all_of(paths, misses_floor)) {
        Subject{layer.name}.note("there is no terrain, so the props stand at y = 0, which the path never reaches",
                                 diagnostics);
    }
}

}  // namespace

Layer scatter(const std::vector<Path>& paths, const std::vector<Mesh>& props, const ScatterOptions& options,
              Diagnostics& diagnostics) {
    LayoutOptions layout = options.layout;
    layout.pick = Pick::random;
    LayerPlan layer = start_layer(paths, layout, "scatter");
    check_scatter(paths, options);
    layer.instancing = options.instancing;
    layer.is_rigid = true;
    const Picker picker(layout, props);
    layer.spines = spines_of(paths, layout.ground);
    layer.course = Line(layer.spines.front(), {});
    const Plot plot(paths, options, layer.name, diagnostics);
    layer.length = plot.length();
    const std::vector<ScatteredProp> all = layer.length > 0 ? props_in(plot, options) : std::vector<ScatteredProp>();
    Chunking chunking{layout.engine.chunk_length, 0, 0};
    for (std::uint32_t path = 0; path < paths.size(); ++path) {
        chunking = next_chunking(chunking, paths[path].length());
        if (const auto own = std::ranges::equal_range(all, path, {}, &ScatteredProp::path); !own.empty()) {
            layer.instances.push_back(set_of(paths[path], {own.begin(), own.end()}, props, picker, layout));
            layer.instances.back().chunking = chunking;
        }
    }
    layer.pieces = all.size();
    layer.is_left_empty = all.empty();
    note_scatter(paths, options, layer, diagnostics);
    add_rigid_collider(layer);
    return finished(std::move(layer));
}

}  // namespace splinecast
