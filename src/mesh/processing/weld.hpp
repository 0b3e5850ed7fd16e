// Finding the vertices that are the same.
#pragma once

#include <array>
#include <vector>

#include "mesh/primitive.hpp"

namespace splinecast {

using Face = std::array<Index, 3>;

/// A number for each face, which equal faces share. Numbers are given out from 0, in order of first appearance.
[[nodiscard]] std::vector<Index> number_faces(std::vector<Face> faces);

/// A number for each position, given out as `number_faces` does.
[[nodiscard]] std::vector<Index> number_positions(std::vector<glm::vec3> positions);

/// Joins the vertices that are alike in every way, and drops those that no triangle uses.
void weld_vertices(Geometry& geometry);

}  // namespace splinecast
