// Fewer triangles for the same shape.
#pragma once

#include "mesh/primitive.hpp"

namespace splinecast {

/// All the triangles of `parts` as one surface with only positions and normals, within `tolerance` of the original. A
/// vertex at one of the `fixed` positions stays, so that what shares it still meets the result with no crack.
[[nodiscard]] Geometry simplified(const std::vector<Geometry>& parts, const std::vector<glm::vec3>& fixed,
                                  double tolerance);

}  // namespace splinecast
