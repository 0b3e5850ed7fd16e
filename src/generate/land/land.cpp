#include "generate/land/land.hpp"

#include "layout/layer_setup.hpp"
#include "layout/laying.hpp"
#include "model/layer_plan.hpp"
#include "terrain/height_grid.hpp"

namespace splinecast {
namespace {

GroundMesh land_mesh(const CarvedGround& ground, const LandOptions& options, const GroundMeshOptions& meshing) {
    const Breaklines lines = ground.grid() != nullptr
                                 ? Breaklines{rims_of(*ground.grid(), meshing.region)}
                                 : options.paint.skin->breaklines(ground.original(), meshing.region, meshing.tolerance);
    return mesh_of(ground, lines, meshing);
}

bool can_be_meshed(const Rectangle& region, const Vec2& origin) {
    constexpr double least_side = 1e-3;
    constexpr double fewest_steps = 64;
    const double side = std::min(region.size().x, region.size().y);
    return side >= least_side && side >= fewest_steps * Lattice(region, origin).step;
}

std::vector<Spine> spines_over_land(const std::vector<Path>& paths, const GroundOptions& ground,
                                    const std::string& layer, Diagnostics& diagnostics) {
    if (paths.empty()) {
        return {};
    }
    const GroundOptions options = for_path_itself(ground);
    const Laying laying(paths, options, Drape::path, layer);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        laying.warn_of_profile(i, {{0, paths[i].length()}}, diagnostics);
    }
    return laying.spines();
}

}  // namespace

Layer land(const std::vector<Path>& paths, const LandOptions& options, Diagnostics& diagnostics) {
    const LayoutOptions& layout = options.layout;
    const std::shared_ptr<const CarvedGround> ground = CarvedGround::of(layout.ground.terrain->ground());
    LayerPlan layer = empty_layer(layout, "terrain");
    layer.is_ground = true;
    layer.spines = spines_over_land(paths, layout.ground, layer.name, diagnostics);
    layer.course = layer.spines.empty() ? std::nullopt : std::optional(Line(layer.spines.front(), {}));
    const Box bounds = ground->bounds();
    const Rectangle region = in_plan(bounds).within(options.window.value_or(in_plan(bounds)));
    layer.origin = origin_for({at_height(region.min, 0), at_height(region.max, 0)});
    if (can_be_meshed(region, in_plan(layer.origin))) {
        GroundMeshOptions meshing{region, in_plan(layer.origin), options.tolerance, layout.engine.chunk_length,
                                  options.max_triangles};
        GroundMesh mesh = land_mesh(*ground, options, meshing);
        // A collider that may be coarser than the model is meshed anew, and otherwise is the model's own triangles.
        if (layout.engine.collider != Collider::none) {
            meshing.tolerance = layout.engine.collider_tolerance - options.tolerance;
            layer.add_collider({bare_blocks(
                meshing.tolerance > options.tolerance ? land_mesh(*ground, options, meshing) : mesh, layer.origin)});
        }
        layer.blocks.push_back(painted_blocks(std::move(mesh), options.paint, layer.origin));
    }
    if (layer.triangle_count() == 0) {
        throw Error({ground->file()}, options.window ? "none of the ground is within the margin; use a larger --margin"
                                                     : "it covers no area in plan; check --terrain-up");
    }
    layer.pieces = 1;
    return finished(std::move(layer));
}

}  // namespace splinecast
