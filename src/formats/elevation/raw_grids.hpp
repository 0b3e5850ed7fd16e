// Square grids of 16-bit values with no header: SRTM's `.hgt`, and the `.r16` of game engines.
#pragma once

#include <filesystem>

#include "formats/elevation/elevation_map.hpp"

namespace splinecast {

/// Signed and big-endian, over one degree each way, with its outer pixels' centres on whole degrees. Only its name says
/// where.
[[nodiscard]] ElevationMap read_hgt(std::string_view bytes, const std::filesystem::path& file,
                                    Diagnostics& diagnostics);

/// Unsigned and little-endian. The values are from 0 to 65,535.
[[nodiscard]] Raster read_r16(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

}  // namespace splinecast
