// Simple meshes for a physics engine to collide with.
#pragma once

#include "generate/swept_mesh.hpp"

namespace splinecast {

/// Its blocks are simplified one by one, and still meet one another.
[[nodiscard]] std::shared_ptr<const BlockSource> bent_collider(const SweptMesh& mesh, double tolerance);

/// Adds a collider for the layer's instances, if it is to have one. A panel's is a box, and so is that of a plain post
/// that stands out from the panels. Any other piece's is its own shape, simplified.
void add_rigid_collider(LayerPlan& layer);

}  // namespace splinecast
