#include "formats/drawing/polyline.hpp"

#include "core/distinct.hpp"
#include "core/job.hpp"
#include "core/limits.hpp"
#include "path/points/point_checks.hpp"
#include "path/points/resolving.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {
namespace {

/// A span is judged at these fractions of it. A cubic's farthest place from its chord is at most a tenth farther.
constexpr std::array probe_fractions{0.2, 0.35, 0.5, 0.65, 0.8};
constexpr double probe_margin = 0.9;

double distance_to_chord(const Vec3& point, const Vec3& from, const Vec3& to) {
    return glm::distance(point, glm::mix(from, to, nearest_fraction(point, from, to - from)));
}

class PolylineSampler {
public:
    PolylineSampler(const Spline& spline, double tolerance, Interpolation reading)
        : spline_(spline),
          reading_(reading),
          // A smooth reading may stray to one side of a chord, and the path to the other.
          allowance_(probe_margin * tolerance / (reading == Interpolation::linear ? 1 : 2)),
          distances_(spline.curve().knot_distances()) {
        std::ranges::transform(spline.curve().kinks(), std::back_inserter(distances_), &Kink::distance);
        sort_distinct(distances_);
    }

    /// Halving a span changes a smooth reading of its neighbours, so all are judged again until none is halved.
    std::vector<PathPoint> sample() && {
        while (true) {
            check_point_count(static_cast<double>(distances_.size()), {}, "use a larger --tolerance");
            std::vector<PathPoint> points(distances_.size());
            std::ranges::transform(distances_, points.begin(), [&](double distance) { return point_at(distance); });
            if (!halve_spans(points)) {
                return points;
            }
        }
    }

private:
    [[nodiscard]] PathPoint point_at(double distance) const {
        PathPoint point = spline_.keys_at(distance);
        point.corner = std::ranges::binary_search(spline_.corners(), spline_.wrapped(distance));
        return point;
    }

    bool halve_spans(const std::vector<PathPoint>& points) {
        const PathDescription description{.points = points, .interpolation = reading_};
        const std::vector<Cubic> read_back = spans_of(resolve_knots(description, spline_.closed()));
        const std::vector<std::size_t> numbers = knot_numbers(description);
        for (std::size_t i = 0; i + 1 < points.size(); ++i) {
            stop_if_cancelled();
            const bool is_a_span = numbers[i + 1] > numbers[i] && numbers[i] < read_back.size();
            if (distances_[i + 1] - distances_[i] > allowance_ &&
                (path_strays(i, points[i], points[i + 1]) || (is_a_span && reading_strays(read_back[numbers[i]])))) {
                distances_.push_back((distances_[i] + distances_[i + 1]) / 2);
            }
        }
        sort_distinct(distances_);
        return distances_.size() > points.size();
    }

    [[nodiscard]] bool reading_strays(const Cubic& span) const {
        return std::ranges::any_of(probe_fractions, [&](double t) {
            return distance_to_chord(span.position(t), span.start, span.end) > allowance_;
        });
    }

    /// A table holds roll and width too. Roll counts by how far it moves a place a metre to the side.
    [[nodiscard]] bool path_strays(std::size_t span, const PathPoint& from, const PathPoint& to) const {
        const auto keys = [&](const PathPoint& point) {
            return reading_ == Interpolation::linear
                       ? Vec3(0)
                       : Vec3(point.width.value_or(Vec2(0)), radians(point.roll.value_or(0)));
        };
        return std::ranges::any_of(probe_fractions, [&](double fraction) {
            const PathPoint probe = spline_.keys_at(std::lerp(distances_[span], distances_[span + 1], fraction));
            return distance_to_chord(probe.position, from.position, to.position) > allowance_ ||
                   glm::distance(keys(probe), glm::mix(keys(from), keys(to), fraction)) > allowance_;
        });
    }

    const Spline& spline_;
    Interpolation reading_;
    double allowance_;
    std::vector<double> distances_;
};

}  // namespace

std::vector<PathPoint> as_polyline(const Path& path, double tolerance, Interpolation reading) {
    check_tolerance(tolerance);
    return PolylineSampler(path.spline(), tolerance, reading).sample();
}

}  // namespace splinecast
