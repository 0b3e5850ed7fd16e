// Curve3D in Godot's scenes and resources.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

[[nodiscard]] std::vector<ListedPath> read_godot_paths(std::string_view text, const PathReading& reading);

}  // namespace splinecast
