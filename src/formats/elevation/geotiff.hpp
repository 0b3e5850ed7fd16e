// GeoTIFF. The few tags that place it are read here, since the libraries that know them all are slow to start.
#pragma once

#include "formats/elevation/elevation_map.hpp"

namespace splinecast {

[[nodiscard]] ElevationMap read_geotiff(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

}  // namespace splinecast
