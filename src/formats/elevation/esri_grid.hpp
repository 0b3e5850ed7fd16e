// ESRI's ASCII grid, `.asc`.
#pragma once

#include <filesystem>

#include "formats/elevation/elevation_map.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// Also reads any `.prj` file of the same name.
[[nodiscard]] ElevationMap read_esri_grid(const std::filesystem::path& file, Inputs& inputs);

}  // namespace splinecast
