// Assimp's triangulation, for polygons that were read without it.
#pragma once

#include "mesh/primitive.hpp"

namespace splinecast {

/// The positions are the corners of each polygon in turn, and `sizes` says how many each has. Gives three indices into
/// the positions for each triangle.
[[nodiscard]] std::vector<Index> triangulate_polygons(const std::vector<glm::vec3>& positions,
                                                      const std::vector<Index>& sizes);

}  // namespace splinecast
