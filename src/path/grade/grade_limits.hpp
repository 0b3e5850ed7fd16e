// Limits on the steepness and the vertical curvature of heights that are evenly spaced in plan.
#pragma once

#include <vector>

namespace splinecast {

struct GradeLimits {
    double grade = 0;   // Rise over run.
    double radius = 0;  // Metres, of the tightest crest or sag. 0: no limit.
};

struct Stationing {
    double step = 0;      // Metres in plan from each height to the next.
    bool closed = false;  // The first height follows the last.
};

using Levels = std::vector<double>;

/// Heights that keep both limits, with the least worst difference from these that the grade allows. Heights that
/// already keep both, and are not near any that do not, are unchanged.
[[nodiscard]] Levels graded(const Levels& heights, const Stationing& stationing, const GradeLimits& limits);

/// The lowest heights that are nowhere under these, and keep the grade.
[[nodiscard]] Levels envelope_over(Levels heights, const Stationing& stationing, double grade);

/// The lowest heights that are nowhere under `bounds`, and keep the grade and the limit on crests. A bound of minus
/// infinity is no bound.
[[nodiscard]] Levels ramps_over(const Levels& bounds, const Stationing& stationing, const GradeLimits& limits);

/// The heights with each sag filled until it is no tighter than `radius`. That makes no grade steeper, and no crest
/// tighter.
[[nodiscard]] Levels with_sags_filled(const Levels& heights, const Stationing& stationing, double radius);

}  // namespace splinecast
