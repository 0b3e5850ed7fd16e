// Convex polygons in plan. Their corners run anticlockwise.
#pragma once

#include <vector>

#include "core/plan.hpp"

namespace splinecast {

using Polygon = std::vector<Vec2>;

/// Positive if the corners run anticlockwise. The polygon need not be convex.
[[nodiscard]] double area_of(const Polygon& polygon);

[[nodiscard]] Rectangle bounds_of(const Polygon& polygon);
[[nodiscard]] Polygon convex_hull(Polygon points);

/// How far a place is outside a convex polygon, or 0.
[[nodiscard]] double gap_from(const Polygon& polygon, const Vec2& place);

/// What two convex polygons have in common. It is empty if they only touch.
[[nodiscard]] Polygon overlap_of(const Polygon& a, const Polygon& b);

}  // namespace splinecast
