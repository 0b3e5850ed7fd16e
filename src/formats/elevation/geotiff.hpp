// GeoTIFF. The few tags that place it are read here, since the libraries that know them all are slow to start.
#pragma once

#include "formats/elevation/elevation_map.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

[[nodiscard]] ElevationMap read_geotiff(const std::filesystem::path& path, Inputs& inputs);

}  // namespace splinecast
