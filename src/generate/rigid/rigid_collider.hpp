// Simple meshes for a physics engine, in place of rigid pieces.
#pragma once

#include "model/layer_plan.hpp"

namespace splinecast {

/// Adds a collider for the layer's instances, if it is to have one. A panel's collider is a box, and so is that of a
/// plain post that stands out from the panels. Any other piece's is its own shape, simplified.
void add_rigid_collider(LayerPlan& layer);

}  // namespace splinecast
