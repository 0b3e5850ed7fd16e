#include "path/points/bspline.hpp"

#include <utility>

#include "path/curve/fit.hpp"

namespace splinecast {
namespace {

constexpr std::ptrdiff_t cubic_degree = 3;

/// A clamped uniform B-spline. It is cubic, or with too few controls a parabola or a straight line.
class Clamped {
public:
    explicit Clamped(std::vector<Vec3> controls)
        : controls_(std::move(controls)),
          degree_(std::min(cubic_degree, std::ssize(controls_) - 1)),
          spans_(std::ssize(controls_) - degree_) {}

    /// A control's Greville abscissa. These include every knot, so the curve is one cubic from each to the next.
    [[nodiscard]] double parameter_of(std::ptrdiff_t control) const {
        double sum = 0;
        for (std::ptrdiff_t i = 1; i <= degree_; ++i) {
            sum += knot(control + i);
        }
        return sum / static_cast<double>(degree_);
    }

    /// De Boor's algorithm. The last two points that it blends lie along the tangent.
    [[nodiscard]] TracePoint at(double t) const {
        const std::ptrdiff_t span = std::min(static_cast<std::ptrdiff_t>(t), spans_ - 1);
        std::vector<Vec3> points(controls_.begin() + span, controls_.begin() + span + degree_ + 1);
        Vec3 velocity{};
        for (std::ptrdiff_t level = 1; level <= degree_; ++level) {
            velocity = (points[1] - points[0]) * static_cast<double>(degree_);
            for (std::size_t i = 0; i + 1 < points.size(); ++i) {
                const std::ptrdiff_t first = span + static_cast<std::ptrdiff_t>(i);
                const double share = (t - knot(first + level)) / (knot(first + degree_ + 1) - knot(first + level));
                points[i] = share == 1 ? points[i + 1] : points[i] + (points[i + 1] - points[i]) * share;
            }
            points.pop_back();
        }
        return {points.front(), velocity};
    }

private:
    [[nodiscard]] double knot(std::ptrdiff_t index) const {
        return static_cast<double>(std::clamp<std::ptrdiff_t>(index - degree_, 0, spans_));
    }

    std::vector<Vec3> controls_;
    std::ptrdiff_t degree_;
    std::ptrdiff_t spans_;
};

/// Resolves the points from one clamp to the next. `last` may be past the end of a ring.
void resolve_run(std::vector<PathPoint>& points, std::size_t first, std::size_t last) {
    std::vector<Vec3> controls;
    for (std::size_t i = first; i <= last; ++i) {
        controls.push_back(points[i % points.size()].position);
    }
    const Clamped curve(std::move(controls));
    for (std::size_t i = first; i <= last; ++i) {
        const auto control = static_cast<std::ptrdiff_t>(i - first);
        const double t = curve.parameter_of(control);
        const auto [position, velocity] = curve.at(t);
        PathPoint& point = points[i % points.size()];
        point.position = position;
        if (i > first && !point.in) {
            point.in = velocity * (curve.parameter_of(control - 1) - t) / 3.0;
        }
        if (i < last && !point.out) {
            point.out = velocity * (curve.parameter_of(control + 1) - t) / 3.0;
        }
    }
}

void resolve_ring(std::vector<PathPoint>& points) {
    const Vec3 first = points.front().position;
    Vec3 before = points.back().position;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 after = i + 1 < points.size() ? points[i + 1].position : first;
        points[i] = on_uniform_bspline(points[i], std::exchange(before, points[i].position), after);
    }
}

}  // namespace

PathPoint on_uniform_bspline(PathPoint control, const Vec3& before, const Vec3& after) {
    constexpr double neighbour_weight = 1.0 / 6;
    control.out = (after - before) * neighbour_weight;
    control.in = (before - after) * neighbour_weight;
    control.position += ((before - control.position) + (after - control.position)) * neighbour_weight;
    return control;
}

void resolve_bspline(Knots& knots) {
    std::vector<PathPoint>& points = knots.points;
    std::vector<std::size_t> clamps;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i].corner || points[i].in || (!knots.closed && (i == 0 || i + 1 == points.size()))) {
            clamps.push_back(i);
        }
    }
    if (clamps.empty()) {
        resolve_ring(points);
        return;
    }
    if (knots.closed) {
        clamps.push_back(clamps.front() + points.size());
    }
    for (std::size_t i = 0; i + 1 < clamps.size(); ++i) {
        resolve_run(points, clamps[i], clamps[i + 1]);
    }
}

}  // namespace splinecast
