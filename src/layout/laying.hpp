// The terrain's options, applied to a line.
#pragma once

#include "layout/subject.hpp"
#include "path/offset/line.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// The line beside a path, on the ground if there is any. Warns where it leaves the ground within the path's `runs`.
/// `usual` is `line` for rigid pieces, and `path` for the rest.
[[nodiscard]] Line laid_line(const Path& path, const Offset& offset, const GroundOptions& options, Drape usual,
                             const std::vector<Interval>& runs, const Subject& subject, Diagnostics& diagnostics);

/// Warns that `what`, such as "the line", is off the ground over `place`, which is in path distances.
void warn_off_ground(const Ground& ground, const Subject& subject, std::string_view what, const Interval& place,
                     Diagnostics& diagnostics);

/// Each path draped on the ground, and measured by its new arc length.
[[nodiscard]] std::vector<Path> drape_all(const std::vector<Path>& paths, const GroundOptions& options,
                                          Diagnostics& diagnostics);

}  // namespace splinecast
