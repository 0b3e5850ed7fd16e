// From the points that a file gives to knots, which leave nothing to be decided.
#pragma once

#include <vector>

#include "core/geometry.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

struct Knots {
    /// Repeats are merged, and every point has both handles. A closed path does not repeat its first point.
    std::vector<PathPoint> points;
    bool closed = false;

    /// The roll given on a last point that repeated the first. It says how many whole turns a lap makes.
    std::optional<double> closing_roll;
};

[[nodiscard]] bool same_place(const Vec3& a, const Vec3& b);

/// `closed`, if given, overrides both the description and a repeated first point.
[[nodiscard]] Knots resolve_knots(PathDescription description, std::optional<bool> closed);

}  // namespace splinecast
