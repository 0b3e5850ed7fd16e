// Trims an offset line where a bend is too tight and yet the line never crosses itself, as between the parallel legs of
// a hairpin.
#pragma once

#include "path/offset/offset_legs.hpp"

namespace splinecast {

/// Drops each backward leg, and the line on either side for as long as it is nearer to another stretch of the path than
/// to its own. Ends that are then far apart are joined by a bridge. `reach` is how far the line is from the path.
[[nodiscard]] TrimmedLegs without_crowded_legs(const OffsetTrace& trace, std::vector<Leg> legs, double reach);

}  // namespace splinecast
