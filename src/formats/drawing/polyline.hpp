// A path as points alone, for formats that have no handles.
#pragma once

#include <vector>

#include "splinecast/path.hpp"

namespace splinecast {

/// Points on the path, with its roll, width and corners, such that the path is within `tolerance` of the line through
/// them, whether that is read as `linear` or as `reading` says. A closed path repeats its first point.
[[nodiscard]] std::vector<PathPoint> as_polyline(const Path& path, double tolerance, Interpolation reading);

}  // namespace splinecast
