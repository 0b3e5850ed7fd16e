#include "path/points/laps.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/words.hpp"
#include "path/points/knots.hpp"

namespace splinecast {
namespace {

/// A path with fewer points than this was set by hand, so its ends are taken to be where they were meant.
constexpr std::size_t fewest_in_lap = 20;

/// A lap's ends are at most this many median steps apart.
constexpr double closing_steps = 1.5;

/// An overrun is compared with at most this many of the lap's first points.
constexpr std::size_t longest_overrun = 500;

double median_step(const std::vector<PathPoint>& points) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < points.size(); ++i) {
        steps.push_back(glm::distance(points[i - 1].position, points[i].position));
    }
    const auto median = steps.begin() + std::ssize(steps) / 2;
    std::ranges::nth_element(steps, median);
    return *median;
}

/// Whether a point that is reached in the direction `way` goes over the start of the lap again.
bool overruns(const Vec3& point, const Vec3& way, const std::vector<PathPoint>& points, double step) {
    constexpr double same_way = radians(60);
    constexpr double in_line = radians(25);
    bool is_first = true;
    for (std::size_t i = 0; i < std::min(longest_overrun, points.size() / 4); ++i) {
        const Vec3& from = points[i].position;
        const Vec3 chord = points[i + 1].position - from;
        if (same_place(from, points[i + 1].position)) {
            continue;
        }
        const double fraction = glm::dot(point - from, chord) / squared_length(chord);
        const double miss = glm::distance(point, from + chord * std::clamp(fraction, 0.0, 1.0));
        if (std::exchange(is_first, false) && fraction <= 0 && miss <= closing_steps * step) {
            return miss < step && angle_between(from - point, chord) > in_line && angle_between(way, chord) < in_line;
        }
        if (fraction > 0 && miss <= closing_steps * step && angle_between(way, chord) < same_way) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool looks_closed(const std::vector<PathPoint>& points) {
    return points.size() >= fewest_in_lap && !same_place(points.front().position, points.back().position) &&
           glm::distance(points.front().position, points.back().position) <= closing_steps * median_step(points);
}

void drop_overrun(PathDescription& path, Diagnostics& diagnostics) {
    std::vector<PathPoint>& points = path.points;
    if (points.size() < fewest_in_lap || same_place(points.front().position, points.back().position)) {
        return;
    }
    const double step = median_step(points);
    std::size_t kept = points.size();
    while (kept > points.size() * 3 / 4 &&
           overruns(points[kept - 1].position, points[kept - 1].position - points[kept - 2].position, points, step)) {
        --kept;
    }
    if (kept < points.size()) {
        diagnostics.guesses.push_back(
            fmt::format("{}: the lap runs over its start, so it is closed without its last {}", path.file,
                        counted(points.size() - kept, "point")));
        points.resize(kept);
    }
}

}  // namespace splinecast
