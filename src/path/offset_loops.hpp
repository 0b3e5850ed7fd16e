// Trims the loops that an offset line makes inside tight bends.
#pragma once

#include "path/offset_legs.hpp"
#include "path/run.hpp"

namespace splinecast {

struct TrimmedLegs {
    /// In the path's order, and none backward. Where a loop was trimmed on a slope, two ends differ in height.
    std::vector<Leg> legs;
    /// Stretches of the path beside which the line had no room, and no crossing to be trimmed at.
    std::vector<Run> crowded;
};

[[nodiscard]] TrimmedLegs trim_loops(const OffsetTrace& trace, std::vector<Leg> legs);

}  // namespace splinecast
