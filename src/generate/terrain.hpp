// The terrain's options, applied to a line.
#pragma once

#include "path/line.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// The line beside a path, on the ground if there is any. Warns where it leaves the ground within the path's `runs`.
[[nodiscard]] Line laid_line(const Path& path, const Offset& offset, const GroundOptions& options, Drape usual,
                             const std::vector<Run>& runs, const std::string& layer, Diagnostics& diagnostics);

/// `what` is the subject of the message, and `place` is by the path's distance.
void warn_off_ground(const Ground& ground, const std::string& what, const Run& place, Diagnostics& diagnostics);

}  // namespace splinecast
