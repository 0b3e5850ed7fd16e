// A path's points as an OBJ line.
#pragma once

#include <span>
#include <string>

#include "splinecast/path.hpp"

namespace splinecast {

/// If `closed`, the last point must repeat the first.
[[nodiscard]] std::string path_as_obj(std::span<const PathPoint> points, bool closed, const std::string& name);

}  // namespace splinecast
