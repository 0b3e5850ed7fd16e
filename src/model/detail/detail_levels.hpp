// `--simplify`, `--lod` and colliders: what a layer draws, with fewer triangles.
#pragma once

#include "model/layer_plan.hpp"

namespace splinecast {

/// Throws unless the distances are above 0 and rise, and there are not too many.
void check_detail_options(const EngineOptions& options);

/// Adds a collider that is simplified from all of the layer's blocks.
void add_simplified_collider(LayerPlan& layer);

/// Simplifies the layer as its options say. With levels of detail, what it draws moves to a child for each level.
void apply_detail_options(LayerPlan& layer);

}  // namespace splinecast
