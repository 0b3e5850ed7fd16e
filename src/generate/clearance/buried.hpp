// Where an envelope is under the ground.
#pragma once

#include "generate/clearance/envelope.hpp"

namespace splinecast {

/// The points of the solid's underside that are below the ground. In a tunnel that carving left, its bed is the ground.
[[nodiscard]] std::vector<Vec3> buried_points(const CellSolid& solid, const Ground& ground);

}  // namespace splinecast
