// GeoJSON, as RFC 7946 defines it.
#pragma once

#include "formats/common/json_place.hpp"
#include "formats/common/path_reading.hpp"

namespace splinecast {

[[nodiscard]] std::vector<ListedPath> read_geojson_paths(const JsonPlace& root, const PathReading& reading);

/// Whether a `.json` file is GeoJSON.
[[nodiscard]] bool is_geojson(const JsonPlace& root);

}  // namespace splinecast
