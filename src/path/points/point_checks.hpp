// The values that a path's points may have, whichever reader or program they came from.
#pragma once

#include "splinecast/path.hpp"

namespace splinecast {

/// Throws an Error that names the first point or track piece with a value out of range.
void check_points(const PathDescription& description);

/// Throws if `count` is past the limit on points, so a reader can stop before it has stored them.
void check_point_count(double count, const std::string& file, std::string_view cure = "thin it out or split it");

}  // namespace splinecast
