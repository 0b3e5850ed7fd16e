#include "path/points/stops.hpp"

#include <span>

namespace splinecast {
namespace {

/// A hairpin or a loop goes against its overall direction once. A stop does it at least this often.
constexpr int fewest_returns = 2;

/// A stop at the edge of the circle is found in parts, which the next pass joins.
constexpr int most_passes = 4;

/// The spacing of trial circles along the path, as a fraction of their radius.
constexpr double trial_spacing = 0.25;

struct Stop {
    std::size_t first = 0;
    std::size_t last = 0;
};

struct StopFinder {
    const std::vector<PathPoint>& points;
    double radius;
    Vec3 kept_axes;

    [[nodiscard]] Vec3 between(std::size_t from, std::size_t to) const {
        return (points[to].position - points[from].position) * kept_axes;
    }

    /// The stop, if any, from the first backward step to the last, among the points after `centre` that stay within the
    /// radius of it.
    [[nodiscard]] std::optional<Stop> stop_after(std::size_t centre) const {
        std::size_t exit = centre + 1;
        while (exit + 1 < points.size() && !points[exit].corner && glm::length(between(centre, exit)) <= radius) {
            ++exit;
        }
        const Vec3 overall = between(centre, exit);
        Stop stop;
        int returns = 0;
        for (std::size_t i = centre; i < exit; ++i) {
            if (glm::dot(between(i, i + 1), overall) < 0) {
                stop.first = returns == 0 ? i : stop.first;
                returns += returns == 0 || stop.last != i ? 1 : 0;
                stop.last = i + 1;
            }
        }
        stop = {std::max(stop.first, centre + 1), std::min(stop.last, exit - 1)};
        return returns >= fewest_returns && stop.first < stop.last ? std::optional(stop) : std::nullopt;
    }

    [[nodiscard]] std::vector<Stop> find() const {
        std::vector<Stop> stops;
        for (std::size_t centre = 0; centre + 1 < points.size();) {
            if (const std::optional<Stop> stop = stop_after(centre)) {
                centre = stops.emplace_back(*stop).last;
                continue;
            }
            const std::size_t tried = centre++;
            while (centre + 1 < points.size() && !points[centre].corner &&
                   glm::length(between(tried, centre + 1)) < trial_spacing * radius) {
                ++centre;
            }
        }
        return stops;
    }
};

PathPoint mean_of(std::span<const PathPoint> points) {
    const PathPoint& middle = points[points.size() / 2];
    Vec3 sum(0);
    for (const PathPoint& point : points) {
        sum += point.position - middle.position;
    }
    return {middle.position + sum / static_cast<double>(points.size()),
            Vec3(0),
            Vec3(0),
            false,
            middle.roll,
            middle.scale,
            middle.width};
}

}  // namespace

Knots without_stops(Knots knots, double radius, bool in_plan) {
    std::vector<PathPoint>& points = knots.points;
    for (int pass = 0; pass < most_passes; ++pass) {
        const std::vector<Stop> stops = StopFinder{points, radius, {1, in_plan ? 0 : 1, 1}}.find();
        if (stops.empty()) {
            break;
        }
        std::vector<PathPoint> fewer;
        std::size_t next = 0;
        for (const auto& [first, last] : stops) {
            points[first - 1].out = points[last + 1].in = Vec3(0);
            std::ranges::copy(std::span(points).subspan(next, first - next), std::back_inserter(fewer));
            fewer.push_back(mean_of(std::span(points).subspan(first, last + 1 - first)));
            next = last + 1;
        }
        std::ranges::copy(std::span(points).subspan(next), std::back_inserter(fewer));
        points = std::move(fewer);
    }
    return knots;
}

}  // namespace splinecast
