// The `l` elements of an OBJ file, chained into paths.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

[[nodiscard]] std::vector<ListedPath> read_obj_paths(std::string bytes, const PathReading& reading);

/// Whether OBJ text has `l` elements and no faces, and so is a path rather than a mesh.
[[nodiscard]] bool has_only_lines(std::string bytes, const std::string& file);

}  // namespace splinecast
