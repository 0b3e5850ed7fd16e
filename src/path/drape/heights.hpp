// The ground's height along a curve in plan.
#pragma once

#include "path/curve/curve.hpp"
#include "path/curve/interval.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

/// One key of a height profile. The height is a cubic from each key to the next.
struct Height {
    double distance = 0;
    double value = 0;
    double slope_before = 0;
    double slope_after = 0;
};

struct GroundHeights {
    /// From the curve's start to its end. Empty if none of it is on the ground.
    std::vector<Height> heights;

    /// The stretches that are off the ground. The height is interpolated linearly across one, or is held at an open
    /// end.
    std::vector<Interval> off_ground;
};

/// The ground's heights along `plan`, to within `tolerance`. They have a kink where the ground has a crease, and
/// elsewhere are smooth.
[[nodiscard]] GroundHeights ground_heights(const Curve& plan, const Ground& ground, double tolerance);

/// The heights without the wiggles that are shorter than about `wavelength`. Open ends stay where they are.
[[nodiscard]] std::vector<Height> smoothed_heights(const std::vector<Height>& heights, bool closed, double wavelength);

/// The height at a distance, with its slope on either side.
[[nodiscard]] Height height_at(const std::vector<Height>& heights, double distance);

}  // namespace splinecast
