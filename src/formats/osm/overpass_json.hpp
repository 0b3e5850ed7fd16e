// OpenStreetMap's JSON, as Overpass and the map's own API write it.
#pragma once

#include "formats/common/json_place.hpp"
#include "formats/common/path_reading.hpp"

namespace splinecast {

[[nodiscard]] std::vector<ListedPath> read_overpass_paths(const JsonPlace& root, const PathReading& reading);

/// Whether a `.json` file is OpenStreetMap's.
[[nodiscard]] bool is_overpass(const JsonPlace& root);

}  // namespace splinecast
