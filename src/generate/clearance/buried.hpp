// Where an envelope is under the ground.
#pragma once

#include "generate/clearance/envelope.hpp"

namespace splinecast {

/// The points of the solid's underside that are below the ground. A tunnel that carving left is passed over.
[[nodiscard]] std::vector<Vec3> buried_points(const Cell& cell, const CellSolid& solid, const Ground& ground);

}  // namespace splinecast
