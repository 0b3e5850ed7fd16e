#include "generate/sweep/swept_layer.hpp"

#include "core/limits.hpp"
#include "layout/layer_setup.hpp"
#include "mesh/tile/tile_ends.hpp"
#include "model/detail/detail_levels.hpp"

namespace splinecast {

void add_swept_mesh(TileKit kit, const std::vector<Tiling>& tilings, const CutOptions& options, bool weld,
                    LayerPlan& layer, Diagnostics& diagnostics) {
    double triangles = 0;
    for (const auto& source : layer.blocks) {
        triangles += static_cast<double>(source->triangle_count());
    }
    double uncut = 0;
    for (const Tiling& tiling : tilings) {
        for (const std::uint32_t tile : tiling.tiles) {
            uncut += static_cast<double>(kit.tiles[tile].triangle_count());
        }
    }
    // Welding may drop many of the uncut triangles, so then only the exact count can refuse the job.
    check_triangle_count(triangles + (weld ? 0 : uncut), options.max_triangles);
    const auto mesh = std::make_shared<const SweptMesh>(kit, tilings, options, weld, layer.origin);
    check_triangle_count(triangles + static_cast<double>(mesh->triangle_count()), options.max_triangles);
    mesh->warn_of_folds(options, diagnostics);
    mesh->warn_of_overhangs(diagnostics);
    layer.blocks.push_back(mesh);
    const auto has_caps = [](const Tile& tile) { return !find_caps(tile).empty(); };
    if (layer.is_simplified() && !weld && std::ranges::any_of(kit.tiles, has_caps)) {
        layer.welded[mesh] = std::make_shared<const SweptMesh>(std::move(kit), tilings, options, true, layer.origin);
    }
}

Layer finished_bent(LayerPlan layer) {
    if (layer.engine.collider != Collider::none && !layer.blocks.empty()) {
        add_simplified_collider(layer);
    }
    return finished(std::move(layer));
}

void check_cut_options(const CutOptions& options) {
    check_tolerance(options.tolerance);
    if (!(options.max_angle > 0)) {
        throw Error("the largest angle must be above 0");
    }
}

}  // namespace splinecast
