// Fewer triangles for the same shape.
//
// Vertices are removed by half-edge collapses, so those that stay do not move. Two surfaces of flat triangles are
// furthest apart at a vertex or where their edges cross, so a collapse is made only if every original vertex that it
// covers, and every original edge that a new edge crosses, is within the tolerance. Each is measured from the original,
// so errors do not add up. UVs and colours are compared at the same places. meshoptimizer 0.18 bounds only a mean
// error, ignores UVs, and cannot cross the join between two tiles.
#pragma once

#include <span>

#include "mesh/primitive.hpp"
#include "mesh/simplify/simplify_options.hpp"

namespace splinecast {

/// `parts` has the geometry of each surface. Gives the same for each level, with fewer triangles. Borders between
/// materials and seams in UVs stay closed. Where a texture repeats, UVs may change by whole numbers. Of two
/// upward faces that lie one over the other, the upper stays on top.
[[nodiscard]] std::vector<std::vector<Geometry>> simplified(std::span<const Surface> surfaces,
                                                            std::vector<Geometry> parts,
                                                            const SimplifyOptions& options);

/// All the triangles of `parts` as one simplified surface, with only positions and smooth normals, for a collider.
/// The options have one tolerance.
[[nodiscard]] Geometry simplified_shape(const std::vector<Geometry>& parts, const SimplifyOptions& options);

}  // namespace splinecast
