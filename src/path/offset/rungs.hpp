// A path and its width in plan, as cross-sections with straight edges from each to the next.
#pragma once

#include "core/plan.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {

struct PlanRung {
    Vec2 left{};
    Vec2 middle{};  // On the path.
    Vec2 right{};
    Vec2 leftward{};  // At a corner it bisects the two sides, so that it parts all that lies beyond.
    double distance = 0;
    double height = 0;
};

/// A path that is narrower than `least_width` is widened to that.
[[nodiscard]] PlanRung plan_rung_at(const Spline& path, double distance, Approach approach, double least_width = 0);

/// Rungs whose edges are within the tolerance of the path's. A kink has three: one for each leg, and its mitre. A
/// closed path's last rung repeats its first.
[[nodiscard]] std::vector<PlanRung> plan_rungs(const Spline& path, double tolerance, double least_width = 0);

}  // namespace splinecast
