// Paths that are written out in a scene: one, or a list of them.
#pragma once

#include "formats/common/json_place.hpp"
#include "formats/path_file.hpp"

namespace splinecast {

/// Whether the value is an array with a whole path among its items. Any other array holds the points of one path.
[[nodiscard]] bool is_path_list(const JsonPlace& value);

/// The items of a list of paths, or else the value itself. Throws if a list also holds something that is no path.
[[nodiscard]] std::vector<JsonPlace> places_of_paths(const JsonPlace& value);

/// Reads one path, whose `file` names its place in the scene.
[[nodiscard]] PathDescription read_written_path(const JsonPlace& place, UpAxis up);

/// Reads a path, or a list of them, as if it were a file. Throws if the value is an empty array.
[[nodiscard]] PathFile read_written_paths(const JsonPlace& value, UpAxis up);

}  // namespace splinecast
