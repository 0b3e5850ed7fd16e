// Walks an SVG document as a viewer would draw it.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

[[nodiscard]] std::vector<ListedPath> read_svg_paths(std::string_view text, const PathReading& reading);

}  // namespace splinecast
