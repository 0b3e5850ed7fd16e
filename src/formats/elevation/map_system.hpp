// Recognises the coordinate systems that a terrain can be placed from, and writes them as a .prj file has them.
#pragma once

#include <string_view>

#include "formats/elevation/elevation_map.hpp"

namespace splinecast {

/// The projected system with this EPSG code. It is UTM only on a datum that is within a metre or two of WGS 84.
[[nodiscard]] MapSystem projected_system(int code);

/// The system that a .prj file's well-known text describes.
[[nodiscard]] MapSystem system_in_wkt(std::string_view text);

/// The text of a .prj file for degrees or UTM. Empty for any other system.
[[nodiscard]] std::string wkt_of(const MapSystem& system);

}  // namespace splinecast
