// Puts an elevation map where paths are: about the geographic origin, or at its own coordinates.
#pragma once

#include "formats/elevation/elevation_map.hpp"

namespace splinecast {

/// With an origin, a map in degrees or UTM is projected just as geographic paths are. Throws if its projection is any
/// other, or it lies far from the origin. With none, a map in degrees is placed about its own middle, and any other is
/// plan data.
[[nodiscard]] HeightGrid placed_map(ElevationMap map, std::optional<Vec2> origin, const std::string& file,
                                    Diagnostics& diagnostics);

}  // namespace splinecast
