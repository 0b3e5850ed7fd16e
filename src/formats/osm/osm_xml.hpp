// OpenStreetMap's XML, as its API, Overpass, JOSM and osmium write it.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

[[nodiscard]] std::vector<ListedPath> read_osm_paths(std::string_view text, const PathReading& reading);

/// Throws, with the way to convert them, if the bytes are PBF, compressed, or a list of changes.
void refuse_other_osm_forms(std::string_view bytes, const std::string& file);

}  // namespace splinecast
