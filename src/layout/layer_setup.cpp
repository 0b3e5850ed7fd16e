#include "layout/layer_setup.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "layout/runs.hpp"
#include "layout/variety/picks.hpp"
#include "model/detail/detail_levels.hpp"

namespace splinecast {
namespace {

constexpr double most_stretch = 0.25;

}  // namespace

LayerPlan empty_layer(const LayoutOptions& options, const std::string& default_name) {
    if (!(options.engine.chunk_length >= 0 && options.engine.collider_tolerance > 0)) {
        throw Error("a chunk's length must be 0 or more, and a collider's tolerance above 0");
    }
    if (!(options.engine.rounding > 0)) {
        throw Error("the distance that compression may move a position must be above 0");
    }
    check_detail_options(options.engine);
    LayerPlan layer{
        {.name = options.name.empty() ? default_name : options.name, .is_chunked = options.engine.chunk_length > 0},
        options.engine};
    layer.ground = options.ground.terrain ? options.ground.terrain->ground() : nullptr;
    return layer;
}

LayerPlan start_layer(const std::vector<Path>& paths, const LayoutOptions& options, const std::string& default_name) {
    LayerPlan layer = empty_layer(options, default_name);
    check_finite("the offset", {options.offset.x, options.offset.y});
    if (paths.empty()) {
        throw Error(fmt::format("{} has no path to follow; give it one", layer.name));
    }
    Box bounds;
    for (const Path& path : paths) {
        bounds.add(path.spline().curve().bounds());
    }
    layer.origin = origin_for(bounds);
    layer.is_ruled = has_found_runs(options);
    layer.has_junctions = options.ground.junctions && options.count == 0;
    return layer;
}

bool left_empty_by_fit(const LayoutOptions& options, LayerPlan& layer, Diagnostics& diagnostics) {
    if (has_rules(options) && !layer.is_left_empty) {
        Subject{layer.name}.note("no whole piece fits in what --where or --only leaves, so the layer is empty",
                                 diagnostics);
        layer.is_left_empty = true;
    }
    return layer.is_left_empty;
}

Layer finished(LayerPlan layer) {
    layer.laid = layer.instances;
    apply_detail_options(layer);
    layer.welded.clear();
    return Layer(std::make_shared<const LayerPlan>(std::move(layer)));
}

std::vector<std::shared_ptr<const MeshData>> mesh_list(const std::vector<Mesh>& meshes) {
    std::vector<std::shared_ptr<const MeshData>> list(std::max<std::size_t>(1, meshes.size()));
    std::ranges::transform(meshes, list.begin(), &Mesh::data);
    return list;
}

void note_stretch(LayerPlan& layer, double stretch, const Subject& subject, const Interval& place,
                  Diagnostics& diagnostics) {
    constexpr double rounding = 1e-6;
    constexpr double percent = 100;
    if (std::abs(stretch - 1) > std::abs(layer.stretch - 1)) {
        layer.stretch = stretch;
    }
    if (std::abs(stretch - 1) <= most_stretch + rounding) {
        return;
    }
    if (layer.has_junctions) {
        const std::string note =
            layer.name + ": some pieces or spacings change by over a quarter, to fit a short run between junctions";
        if (std::ranges::count(diagnostics.guesses, note) == 0) {
            diagnostics.guesses.push_back(note);
        }
    } else {
        subject.warn(WarningKind::stretch, place,
                     fmt::format("the pieces are {:.0f}% of their true length; change the count, the spacing or the "
                                 "mesh's scale, or use --fit cut with no --count{}",
                                 stretch * percent, layer.is_ruled ? ", or --min-run or --pad" : ""),
                     diagnostics);
    }
}

}  // namespace splinecast
