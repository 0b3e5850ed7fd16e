// Trims the loops that an offset line makes inside tight bends.
#pragma once

#include "path/offset/offset_legs.hpp"

namespace splinecast {

[[nodiscard]] TrimmedLegs trim_loops(const OffsetTrace& trace, std::vector<Leg> legs);

}  // namespace splinecast
