// Removes the tangles of points that a recorder draws while it stands still.
#pragma once

#include "path/points/knots.hpp"

namespace splinecast {

/// Wherever the path doubles back again and again within `radius` of one point, those points become one, at their mean.
/// With `in_plan`, heights are left out of the distances. The ends, and points marked as corners, stay.
[[nodiscard]] Knots without_stops(Knots knots, double radius, bool in_plan);

}  // namespace splinecast
