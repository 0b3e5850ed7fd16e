// splinecast's own path files. docs/path-format.md describes them.
#pragma once

#include "io/json_place.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

/// `root` is a path object, or a bare array of points.
[[nodiscard]] PathDescription read_json_path(const JsonPlace& root, UpAxis up);

}  // namespace splinecast
