// splinecast's own path files. docs/path-format.md describes them.
#pragma once

#include "io/json_place.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

constexpr int path_format_version = 1;

[[nodiscard]] TrackPiece read_json_piece(const JsonPlace& place);

/// `root` is a path object, or a bare array of points.
[[nodiscard]] PathDescription read_json_path(const JsonPlace& root, UpAxis up);

}  // namespace splinecast
