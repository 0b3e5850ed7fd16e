// The grade is kept by the mean of two envelopes: the highest heights within the grade that are under the given ones,
// and the lowest that are over them. Vertical curves come from rolling a parabola along each side of that, which is
// Lasry and Lions's regularisation in the form of Bernard, 2010. Unlike a filter, it leaves gentle ground alone. Every
// step takes linear time.
#include "path/grade/grade_limits.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/job.hpp"

namespace splinecast {
namespace {

Levels negated(Levels heights) {
    std::ranges::transform(heights, heights.begin(), std::negate());
    return heights;
}

Levels mean_of(Levels a, const Levels& b) {
    std::ranges::transform(a, b, a.begin(), [](double first, double second) { return (first + second) / 2; });
    return a;
}

/// Crests are no tighter than the radius just where the heights plus a parabola are convex, so this is a lower convex
/// hull. No arc spans more than a lap of a ring, so a lap on each side is enough.
Levels with_crests_cut(const Levels& heights, const Stationing& stationing, double radius) {
    if (radius == 0) {
        return heights;
    }
    const std::size_t count = heights.size();
    const double bow = stationing.step * stationing.step / (2 * radius);
    const auto on_arc = [&](std::size_t from, std::size_t to, std::size_t at) {
        const auto before = static_cast<double>(at - from);
        const auto after = static_cast<double>(to - at);
        return std::lerp(heights[from % count], heights[to % count], before / (before + after)) + bow * before * after;
    };
    std::vector<std::size_t> hull;
    for (std::size_t i = 0; i < (stationing.closed ? 3 * count : count); ++i) {
        while (hull.size() > 1 && heights[hull.back() % count] > on_arc(hull[hull.size() - 2], i, hull.back())) {
            hull.pop_back();
        }
        hull.push_back(i);
    }
    Levels result = heights;
    const std::size_t first = stationing.closed ? count : 0;
    for (std::size_t arc = 0; arc + 1 < hull.size(); ++arc) {
        for (std::size_t i = std::max(first, hull[arc] + 1); i < std::min(first + count, hull[arc + 1]); ++i) {
            result[i - first] = on_arc(hull[arc], hull[arc + 1], i);
        }
    }
    return result;
}

}  // namespace

Levels envelope_over(Levels heights, const Stationing& stationing, double grade) {
    const std::size_t count = heights.size();
    const double fall = grade * stationing.step;
    for (int direction = 0; direction < 2; ++direction) {
        for (std::size_t i = 1; i < (stationing.closed ? 2 * count : count); ++i) {
            heights[i % count] = std::max(heights[i % count], heights[(i - 1) % count] - fall);
        }
        std::ranges::reverse(heights);
    }
    return heights;
}

Levels with_sags_filled(const Levels& heights, const Stationing& stationing, double radius) {
    return negated(with_crests_cut(negated(heights), stationing, radius));
}

Levels graded(const Levels& heights, const Stationing& stationing, const GradeLimits& limits) {
    const Levels within_grade = mean_of(envelope_over(heights, stationing, limits.grade),
                                        negated(envelope_over(negated(heights), stationing, limits.grade)));
    const auto cut = [&](const Levels& own) { return with_crests_cut(own, stationing, limits.radius); };
    const auto filled = [&](const Levels& own) { return with_sags_filled(own, stationing, limits.radius); };
    return mean_of(cut(filled(within_grade)), filled(cut(within_grade)));
}

// Each bound gets a parabolic cap, out to where the cap is as steep as the grade, and straight ramps go on from there.
Levels ramps_over(const Levels& bounds, const Stationing& stationing, const GradeLimits& limits) {
    const auto count = std::ssize(bounds);
    const double cap = limits.grade * limits.radius;
    const auto reach =
        static_cast<std::ptrdiff_t>(std::min(std::ceil(cap / stationing.step), static_cast<double>(count)));
    const auto fall_at = [&](double distance) {
        return distance < cap ? distance * distance / (2 * limits.radius) : limits.grade * (distance - cap / 2);
    };
    Levels capped = bounds;
    for (std::ptrdiff_t top = 0; top < count; ++top) {
        stop_if_cancelled();
        const double bound = bounds[static_cast<std::size_t>(top)];
        for (std::ptrdiff_t at = top - reach; std::isfinite(bound) && at <= top + reach; ++at) {
            if (stationing.closed || (at >= 0 && at < count)) {
                double& height = capped[static_cast<std::size_t>((at + count) % count)];
                height = std::max(height, bound - fall_at(stationing.step * static_cast<double>(std::abs(at - top))));
            }
        }
    }
    return envelope_over(std::move(capped), stationing, limits.grade);
}

}  // namespace splinecast
