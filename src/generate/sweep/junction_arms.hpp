// Joins a layer's runs to its junctions.
#pragma once

#include "generate/sweep/swept_mesh.hpp"

namespace splinecast {

/// Lists the vertices with which the runs end at junctions, and fills those. It does nothing if the layer fills none.
void pave_junctions(const TileKit& kit, const std::vector<Tiling>& tilings, const LayoutOptions& layout,
                    const WidthOptions& width, LayerPlan& layer);

}  // namespace splinecast
