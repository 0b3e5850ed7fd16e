// Filters the short wiggles out of a path.
#pragma once

#include "path/points/knots.hpp"

namespace splinecast {

/// Removes wiggles shorter than about `wavelength`, and curvature comes out continuous. Open ends, and points marked as
/// corners, stay where they are. Roll, scale, width and up are carried over. A wiggle is measured by its size and not
/// by the distance travelled in it: in plan, for a path with a road's frames.
[[nodiscard]] Knots smoothed(Knots knots, double wavelength, FrameMode mode, const std::string& file);

}  // namespace splinecast
