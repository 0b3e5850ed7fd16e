// The terrain's options, applied to a line.
#pragma once

#include "generate/bend.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// The line beside a path, on the ground if there is any. Warns where it leaves the ground within the path's `runs`.
[[nodiscard]] Line laid_line(const Path& path, const Offset& offset, const GroundOptions& options, Drape usual,
                             const std::vector<Run>& runs, const std::string& layer, Diagnostics& diagnostics);

/// Warns of each stretch of the run where the line has a footing, and one of a mesh's two x values has none.
void warn_of_overhang(const Bend& bend, const Run& run, const Vec2& sides, const std::string& layer,
                      Diagnostics& diagnostics);

/// `what` is the subject of the message, and `place` is by the path's distance.
void warn_off_ground(const Ground& ground, const std::string& what, const Run& place, Diagnostics& diagnostics);

}  // namespace splinecast
