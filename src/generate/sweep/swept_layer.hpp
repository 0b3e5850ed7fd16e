// What `sweep` and `extrude` share: turning their tilings into a layer's mesh.
#pragma once

#include "generate/sweep/swept_mesh.hpp"

namespace splinecast {

/// Adds the tilings to the layer as one mesh. It checks the limit on triangles, and warns of folds.
void add_swept_mesh(TileKit kit, const std::vector<Tiling>& tilings, const CutOptions& options, bool weld,
                    LayerPlan& layer, Diagnostics& diagnostics);

/// Adds the collider, if one is asked for, and finishes the layer.
[[nodiscard]] Layer finished_bent(LayerPlan layer);

/// Throws unless the options make sense.
void check_cut_options(const CutOptions& options);

}  // namespace splinecast
