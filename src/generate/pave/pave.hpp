// Fills the junctions of a layer that spans its roads' widths.
#pragma once

#include "layout/posture.hpp"
#include "mesh/tile/tile.hpp"
#include "model/layer_plan.hpp"

namespace splinecast {

/// Adds the junctions that the layer's plan lists. They meet the arms that it lists, and elsewhere look like the tile.
void fill_junctions(const Tile& tile, const WidthFit& fit, const LayoutOptions& layout, const WidthOptions& width,
                    LayerPlan& layer);

}  // namespace splinecast
