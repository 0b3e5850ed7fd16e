// The place on a curve that is nearest to a point.
#pragma once

#include "path/curve/curve.hpp"

namespace splinecast {

/// Only the first lap within `reach` of the distance `guess` is searched, since elsewhere the curve may come nearer, as
/// where it crosses itself.
[[nodiscard]] double nearest_about(const Curve& curve, const Vec3& point, double guess, double reach);

}  // namespace splinecast
