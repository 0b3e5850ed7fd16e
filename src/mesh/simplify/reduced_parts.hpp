// From a simplified mesh's faces back to parts that can be drawn.
#pragma once

#include "mesh/simplify/reduction.hpp"

namespace splinecast {

/// The geometry of each of the original's parts. `scale` is the one that its places were given.
[[nodiscard]] std::vector<Geometry> reduced_parts(const Reduction& reduction, const Vec3& scale);

}  // namespace splinecast
