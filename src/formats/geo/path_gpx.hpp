// GPX 1.0 and 1.1. Each `<rte>` is a path, and so is each segment of a track, since nothing was recorded between
// segments.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

[[nodiscard]] std::vector<ListedPath> read_gpx_paths(std::string_view text, const PathReading& reading);

}  // namespace splinecast
