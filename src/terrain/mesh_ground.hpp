// The ground that is a mesh's highest surface.
#pragma once

#include "spatial/world.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

/// `world` must have at least one triangle.
[[nodiscard]] std::shared_ptr<const Ground> mesh_ground(World world, std::string file);

}  // namespace splinecast
