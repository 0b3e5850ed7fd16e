// A PNG as heights.
#pragma once

#include "splinecast/io.hpp"
#include "terrain/height_grid.hpp"

namespace splinecast {

/// Values from 0 to 65,535 with no gamma, or for an encoded PNG, metres. A transparent pixel is NaN. Throws an Error
/// that names the file if it cannot be decoded, or is past the limit.
[[nodiscard]] Raster read_png_heights(const std::string& bytes, TerrainEncoding encoding, const std::string& file,
                                      Diagnostics& diagnostics);

}  // namespace splinecast
