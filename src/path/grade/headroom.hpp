// Lifts roads over those that they cross.
#pragma once

#include "path/grade/crossings.hpp"

namespace splinecast {

/// Raises the roads' heights by ramps within the limits, until the two at each crossing are `headroom` apart across
/// both widths. A ramp runs on into any road that its own meets. Nothing else moves, and a crossing that has the room
/// already is left alone. Gives the crossings that could not be cleared, for which nothing is raised.
[[nodiscard]] std::vector<Crossing> lift_over_crossings(std::vector<StationedRoad>& roads,
                                                        const std::vector<Meeting>& meetings, double headroom,
                                                        const GradeLimits& limits);

}  // namespace splinecast
