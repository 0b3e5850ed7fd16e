// Where attributes run on from one face to the next, and making them do so across the joins of tiles.
#pragma once

#include "core/disjoint_sets.hpp"
#include "mesh/simplify/corner_table.hpp"

namespace splinecast {

/// Attributes that differ by no more than this are the same.
constexpr float attribute_noise = 1e-4F;

/// Joins the vertices on either side of each edge across which the part and the attributes do not change.
[[nodiscard]] DisjointSets continuous_across_edges(const CornerTable& mesh);

/// A tile's UVs start again at each join, which would be a seam that no triangle could cross. Where the texture
/// repeats, this shifts each island of UVs by whole numbers, so that it goes on from its neighbour.
void join_repeating_uvs(std::span<const Surface> surfaces, CornerTable& mesh);

}  // namespace splinecast
