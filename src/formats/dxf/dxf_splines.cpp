#include "formats/dxf/dxf_splines.hpp"

#include <fmt/core.h>
#include <glm/vec4.hpp>

#include "core/distinct.hpp"
#include "core/job.hpp"
#include "path/curve/fit.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

/// AutoCAD's own limit.
constexpr double highest_degree = 25;

/// The span with these positions and velocities at its ends, over this much of the parameter.
Cubic hermite_span(const TracePoint& from, const TracePoint& to, double run) {
    return {from.position, from.velocity * (run / 3), to.velocity * (-run / 3), to.position};
}

class Nurbs {
public:
    Nurbs(const DxfRecord& spline, const std::vector<Vec3>& controls)
        : file_(spline.file), knots_(spline.numbers(dxf::knot)), origin_(controls.front()) {
        const double degree = spline.number(dxf::degree, 3);
        if (!(degree >= 1 && degree <= highest_degree && degree < static_cast<double>(controls.size()))) {
            spline.fail(fmt::format("a degree of {} does not suit {} control points; export it again, or as a polyline",
                                    degree, controls.size()));
        }
        degree_ = static_cast<std::size_t>(degree);
        if (knots_.size() != controls.size() + degree_ + 1 || !std::ranges::is_sorted(knots_)) {
            spline.fail(fmt::format(
                "expected {} knots in rising order, but found {}; export it again, or as a polyline",
                controls.size() + degree_ + 1,
                knots_.size() == controls.size() + degree_ + 1 ? "them out of order" : std::to_string(knots_.size())));
        }
        std::vector<double> weights = spline.numbers(dxf::weight);
        weights.resize(weights.empty() ? controls.size() : weights.size(), 1);
        if (weights.size() != controls.size() || !(std::ranges::min(weights) > 0)) {
            spline.fail("each control point needs one weight above 0; export it again, or as a polyline");
        }
        constexpr double accuracy = 1e-8;
        for (std::size_t i = 0; i < controls.size(); ++i) {
            controls_.emplace_back((controls[i] - origin_) * weights[i], weights[i]);
            tolerance_ = std::max(tolerance_, accuracy * glm::distance(controls[i], origin_));
        }
    }

    std::vector<Cubic> spans() && {
        for (std::size_t span = degree_; span < controls_.size(); ++span) {
            if (knots_[span] < knots_[span + 1]) {
                add_spans(span, knots_[span], knots_[span + 1], 0);
            }
        }
        return std::move(spans_);
    }

private:
    /// De Boor's algorithm on homogeneous points. The last two of them that it blends give the derivative.
    [[nodiscard]] TracePoint at(std::size_t span, double t) const {
        const auto first = controls_.begin() + static_cast<std::ptrdiff_t>(span - degree_);
        std::vector<glm::dvec4> points(first, first + static_cast<std::ptrdiff_t>(degree_ + 1));
        glm::dvec4 rate(0);
        for (std::size_t level = 1; level <= degree_; ++level) {
            rate = (points[degree_] - points[degree_ - 1]) *
                   (static_cast<double>(degree_) / (knots_[span + 1] - knots_[span]));
            for (std::size_t j = degree_; j >= level; --j) {
                const double low = knots_[span - degree_ + j];
                points[j] = glm::mix(points[j - 1], points[j], (t - low) / (knots_[span + 1 + j - level] - low));
            }
        }
        const Vec3 position = Vec3(points.back()) / points.back().w;
        return {position, (Vec3(rate) - position * rate.w) / points.back().w};
    }

    void add_spans(std::size_t span, double from, double to, int depth) {
        constexpr int deepest = 10;
        stop_if_cancelled();
        Cubic cubic = hermite_span(at(span, from), at(span, to), to - from);
        const auto misses = [&](double t) {
            return glm::distance(cubic.position(t), at(span, std::lerp(from, to, t)).position) > tolerance_;
        };
        if (depth < deepest && std::ranges::any_of(std::array{1 / 4.0, 0.5, 3 / 4.0}, misses)) {
            add_spans(span, from, (from + to) / 2, depth + 1);
            add_spans(span, (from + to) / 2, to, depth + 1);
            return;
        }
        cubic.start += origin_;
        cubic.end += origin_;
        spans_.push_back(cubic);
        check_point_count(static_cast<double>(spans_.size()), *file_);
    }

    const std::string* file_;
    std::vector<double> knots_;
    Vec3 origin_;
    std::size_t degree_ = 0;
    std::vector<glm::dvec4> controls_;  // Relative to the origin, and homogeneous.
    double tolerance_ = 0;
    std::vector<Cubic> spans_;
};

/// The velocities of the C2 cubic through the points, with chord length as its parameter, as AutoCAD draws it. An end
/// with a zero tangent is free, and has no curvature. The system is tridiagonal, and solved by Thomas's algorithm.
std::vector<Vec3> fitted_velocities(const std::vector<Vec3>& points, const Vec3& start_tangent,
                                    const Vec3& end_tangent) {
    const std::size_t last = points.size() - 1;
    std::vector<double> uppers(points.size());
    std::vector<Vec3> velocities(points.size());
    for (std::size_t i = 0; i <= last; ++i) {
        const Vec3 before = i > 0 ? points[i] - points[i - 1] : Vec3(0);
        const Vec3 after = i < last ? points[i + 1] - points[i] : Vec3(0);
        const Vec3 given = i == 0 || i == last ? unit_or(i == 0 ? start_tangent : end_tangent, Vec3(0)) : Vec3(0);
        const double lower = i > 0 && given == Vec3(0) ? 1 / glm::length(before) : 0;
        const double upper = i < last && given == Vec3(0) ? 1 / glm::length(after) : 0;
        const double diagonal = (given == Vec3(0) ? 2 * (lower + upper) : 1) - (i > 0 ? lower * uppers[i - 1] : 0);
        uppers[i] = upper / diagonal;
        velocities[i] = (given + (before * (lower * lower) + after * (upper * upper)) * 3.0 -
                         (i > 0 ? velocities[i - 1] * lower : Vec3(0))) /
                        diagonal;
    }
    for (std::size_t i = last; i-- > 0;) {
        velocities[i] -= velocities[i + 1] * uppers[i];
    }
    return velocities;
}

std::vector<Cubic> fitted_spans(const DxfRecord& spline) {
    std::vector<Vec3> points = spline.vectors(dxf::second_point);
    drop_repeats(points);
    if (points.size() < 2) {
        return {};
    }
    // An end's pull halves at least with each point, so a ring is solved as an open curve that laps itself.
    constexpr std::size_t overlap = 40;
    const bool closed = spline.has_flag(1);
    const std::size_t count = points.size() - (!closed || points.back() == points.front() ? 1 : 0);
    const std::size_t first = closed ? overlap : 0;
    std::vector<Vec3> lapped(count + 1 + 2 * first);
    for (std::size_t i = 0; i < lapped.size(); ++i) {
        lapped[i] = points[closed ? (i + overlap * (count - 1)) % count : i];
    }
    const std::vector<Vec3> velocities =
        fitted_velocities(lapped, spline.vector(dxf::start_tangent), spline.vector(dxf::end_tangent));
    std::vector<Cubic> spans;
    for (std::size_t i = first; i < first + count; ++i) {
        spans.push_back(hermite_span({lapped[i], velocities[i]}, {lapped[i + 1], velocities[i + 1]},
                                     glm::distance(lapped[i], lapped[i + 1])));
    }
    return spans;
}

}  // namespace

std::vector<Cubic> spline_spans(const DxfRecord& spline) {
    const std::vector<Vec3> controls = spline.vectors(dxf::point);
    return controls.empty() ? fitted_spans(spline) : Nurbs(spline, controls).spans();
}

}  // namespace splinecast
