// Clears up what exporters leave behind.
#pragma once

#include <vector>

#include "mesh/primitive.hpp"

namespace splinecast {

/// Drops faces that are collapsed or listed twice, joins primitives that look alike, mends normals, adds the UV sets
/// that a material needs, and welds equal vertices. A face and its reverse are both kept.
[[nodiscard]] std::vector<Primitive> tidy_primitives(std::vector<Primitive> primitives);

}  // namespace splinecast
