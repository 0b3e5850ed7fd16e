// Runs that were chosen on a path, as runs of a line beside it.
#pragma once

#include "layout/subject.hpp"
#include "path/offset/line.hpp"

namespace splinecast {

/// In order, by the line's own arc length, and without the stretches where it has no room.
[[nodiscard]] std::vector<Interval> runs_along(const Line& line, const std::vector<Interval>& on_path);

/// Warns of the stretches with no room that meet the `runs`, which are on the path.
void warn_of_crowding(const Line& line, const std::vector<Interval>& runs, const Subject& subject,
                      Diagnostics& diagnostics);

}  // namespace splinecast
