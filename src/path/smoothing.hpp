// Filters the short wiggles out of a path.
#pragma once

#include "path/knots.hpp"

namespace splinecast {

/// Wiggles shorter than about `wavelength` go, and curvature comes out continuous. Open ends, and points marked as
/// corners, stay where they are. Roll, scale, width and up come along.
[[nodiscard]] Knots smoothed(Knots knots, double wavelength, const std::string& file);

}  // namespace splinecast
