// Fills flat outlines with triangles.
#pragma once

#include <span>

#include "core/geometry.hpp"
#include "mesh/primitive.hpp"

namespace splinecast {

using Loop = std::vector<Index>;

/// Positive if the loop runs anticlockwise.
[[nodiscard]] double signed_area(const std::vector<Vec2>& points, const Loop& loop);

[[nodiscard]] bool encloses(const std::vector<Vec2>& points, const Loop& loop, const Vec2& point);

/// Anticlockwise loops are outlines, and clockwise ones are holes in them. The triangles run anticlockwise, and have
/// every edge of the loops as one of their own, so they meet what the loops bound with no crack.
[[nodiscard]] std::vector<Index> triangulate(const std::vector<Vec2>& points, std::vector<Loop> loops);

/// Appends the triangles of one face of a mesh, which may be concave and need not be quite flat. They are wound as it
/// is. `corners` are indices of positions; fewer than three give nothing.
void triangulate_polygon(std::span<const glm::vec3> positions, std::span<const Index> corners,
                         std::vector<Index>& triangles);

/// The same for several faces, whose corners follow one another. `sizes` says how many each has.
void triangulate_polygons(std::span<const glm::vec3> positions, std::span<const Index> corners,
                          std::span<const Index> sizes, std::vector<Index>& triangles);

/// Whether two edges pass through each other.
[[nodiscard]] bool edges_cross(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d);

}  // namespace splinecast
