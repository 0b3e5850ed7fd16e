// A recorded lap, whose last point is only near its first.
#pragma once

#include "splinecast/diagnostics.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

/// Whether the points seem to be one lap. Race-track tables go once round, and stop about a step from their start.
[[nodiscard]] bool looks_closed(const std::vector<PathPoint>& points);

/// Drops the last points, with a note, if they go on past the start or lie beside it. Closing would double back for
/// them.
void drop_overrun(PathDescription& path, Diagnostics& diagnostics);

}  // namespace splinecast
