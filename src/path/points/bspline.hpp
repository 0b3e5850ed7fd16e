// Uniform cubic B-splines as knots with handles.
#pragma once

#include "path/points/knots.hpp"

namespace splinecast {

/// Where a uniform B-spline passes a control that has these two neighbours, with its handles there.
[[nodiscard]] PathPoint on_uniform_bspline(PathPoint control, const Vec3& before, const Vec3& after);

/// Moves each control point to the place on the curve that it governs most, and gives it handles. So a point's other
/// keys still have a place. The curve is clamped at open ends, at corners, and at points with handles of their own.
void resolve_bspline(Knots& knots);

}  // namespace splinecast
