// Decides where a `level` frame is level, and how it gets through the stretches between.
#pragma once

#include <vector>

#include "path/frames/transport.hpp"
#include "path/frames/zone.hpp"

namespace splinecast {

/// The zones of a `level` frame, in order, covering the whole curve.
[[nodiscard]] std::vector<Zone> level_zones(const Curve& curve, const Transport& transport);

}  // namespace splinecast
