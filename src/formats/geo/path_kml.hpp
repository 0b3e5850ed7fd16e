// The line strings, rings and tracks of a KML file.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

[[nodiscard]] std::vector<ListedPath> read_kml_paths(std::string_view text, const PathReading& reading);

}  // namespace splinecast
