#include "path/curve/fit.hpp"

namespace splinecast {
namespace {

/// The most times that a stretch is halved. Only a cusp gets here, and by then the span is a millionth of the stretch.
constexpr int deepest = 20;

/// How far the point is from the trace, searching from a parameter that is nearly right. The search ends once it is
/// within `enough`.
double distance_from(const Trace& trace, const Vec3& point, double guess, double from, double to, double enough) {
    TracePoint near = trace(guess);
    for (int i = 0; i < 2 && near.velocity != Vec3(0) && squared_length(point - near.position) > enough * enough; ++i) {
        guess = std::clamp(guess + glm::dot(point - near.position, near.velocity) / squared_length(near.velocity), from,
                           to);
        near = trace(guess);
    }
    return glm::length(perpendicular_to(unit_or(near.velocity, Vec3(0)), point - near.position));
}

struct Fitter {
    const Trace& trace;
    double tolerance;
    std::vector<FittedSpan>& spans;

    void fit(double from, const TracePoint& start, double to, const TracePoint& end, int depth) const {
        const Cubic cubic = arc_like_span(start.position, start.velocity, end.position, end.velocity);
        const double rounding = 16 * std::numeric_limits<double>::epsilon() * glm::length(end.position);
        const auto is_close = [&](double t) {
            return distance_from(trace, cubic.position(t), std::lerp(from, to, t), from, to, tolerance) <=
                   tolerance + rounding;
        };
        if (depth == deepest || (is_close(0.5) && is_close(1.0 / 4) && is_close(3.0 / 4))) {
            spans.push_back({to, cubic});
            return;
        }
        const double halfway = (from + to) / 2;
        const TracePoint middle = trace(halfway);
        fit(from, start, halfway, middle, depth + 1);
        fit(halfway, middle, to, end, depth + 1);
    }
};

}  // namespace

Cubic arc_like_span(const Vec3& start, const Vec3& leaving, const Vec3& end, const Vec3& arriving) {
    constexpr double widest_turn = radians(240);  // Toward a full circle the handles would grow without bound.
    const Vec3 chord = end - start;
    const double turn = std::min(widest_turn, angle_between(leaving, chord) + angle_between(chord, arriving));
    const double handle = glm::length(chord) / (3 * std::pow(std::cos(turn / 4), 2));
    return {start, unit_or(leaving, Vec3(0)) * handle, unit_or(-arriving, Vec3(0)) * handle, end};
}

void fit_spans(const Trace& trace, double from, double to, double tolerance, std::vector<FittedSpan>& spans) {
    Fitter{trace, tolerance, spans}.fit(from, trace(from), to, trace(to), 0);
}

}  // namespace splinecast
