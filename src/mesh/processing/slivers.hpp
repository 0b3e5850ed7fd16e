// Removes triangles that have no area worth the name, without opening the surface.
#pragma once

#include <span>

#include "mesh/primitive.hpp"

namespace splinecast {

/// The least distance that floats keep apart with some certainty, in a mesh of this size so far from its origin.
[[nodiscard]] double float_grain(double coordinate, double size);

/// Edges shorter than `grain` are collapsed, and a triangle that is thinner is dropped by splitting its neighbour. The
/// parts are one surface, joined wherever positions are equal. `held` positions are shared with other meshes, and stay.
void remove_slivers(std::span<Geometry> parts, const std::vector<glm::vec3>& held, double grain);

/// Whether any triangle is thinner than `remove_slivers` allows.
[[nodiscard]] bool has_slivers(const Geometry& geometry, double grain);

}  // namespace splinecast
