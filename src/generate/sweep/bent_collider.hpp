// A simple mesh for a physics engine, in place of a bent one.
#pragma once

#include "generate/sweep/swept_mesh.hpp"

namespace splinecast {

/// The mesh's blocks are simplified one by one, and still meet one another.
[[nodiscard]] std::shared_ptr<const BlockSource> bent_collider(const SweptMesh& mesh, double tolerance);

}  // namespace splinecast
