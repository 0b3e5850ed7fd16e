#include "path/curve/cubic.hpp"

#include <algorithm>

#include "core/roots.hpp"
#include "path/curve/quadrature.hpp"

namespace splinecast {
namespace {

/// A handle, a sideways offset or a speed below this fraction of the span's size is rounding noise.
constexpr double negligible_share = 1e-9;

/// Metres. A span with no more size than this is a point.
constexpr double shortest_span = 1e-9;

/// How far into a span, in t, the curvature at a zero handle is taken.
constexpr double inside_zero_handle = 1e-3;

double polygon_length(const Cubic& span) {
    const auto [a, b, c] = span.legs();
    return glm::length(a) + glm::length(b) + glm::length(c);
}

/// The size below which the span's own numbers mean nothing. It grows with the distance from the origin.
double noise_of(const Cubic& span) {
    return negligible_share * polygon_length(span) +
           4 * std::numeric_limits<double>::epsilon() * glm::length(span.start);
}

/// A straight span may stop, and turn back, on its way. It is appended as one straight span for each direction that it
/// takes.
void append_lines(const Cubic& span, const Vec3& direction, std::vector<Cubic>& spans) {
    const auto [a, b, c] = span.legs();
    std::vector<Vec3> stops{span.start};
    for (const double t : quadratic_roots(glm::dot(a, direction), glm::dot(b, direction), glm::dot(c, direction))) {
        stops.push_back(span.position(t));
    }
    const double least = std::max(shortest_span, noise_of(span));
    std::erase_if(stops,
                  [&](const Vec3& stop) { return stop != span.start && glm::distance(stop, span.end) <= least; });
    stops.push_back(span.end);
    Vec3 from = span.start;
    for (const Vec3& stop : stops) {
        if (glm::distance(from, stop) > least) {
            spans.push_back(Cubic::line(from, stop));
            from = stop;
        }
    }
}

/// The parameter at which the span stops and turns back, or 0. A span that is not straight has one cusp at most.
double find_cusp(const Cubic& span) {
    const auto [a, b, c] = span.legs();
    if (glm::dot(a, b) > 0 && glm::dot(b, c) > 0 && glm::dot(a, c) > 0) {
        return 0;
    }
    constexpr double margin = 1e-6;  // A stop at an end is a zero handle.
    for (int axis = 0; axis < 3; ++axis) {
        for (const double t : quadratic_roots(a[axis], b[axis], c[axis])) {
            if (t > margin && t < 1 - margin && glm::length(span.velocity(t)) <= noise_of(span)) {
                return t;
            }
        }
    }
    return 0;
}

Cubic without_noise_handles(Cubic span) {
    const double noise = noise_of(span);
    for (Vec3* handle : {&span.out, &span.in}) {
        if (glm::length(*handle) <= noise) {
            *handle = Vec3(0);
        }
    }
    return span;
}

}  // namespace

Cubic Cubic::line(const Vec3& start, const Vec3& end) {
    const Vec3 third = (end - start) / 3.0;
    return {start, third, -third, end};
}

Vec3 Cubic::tangent(double t) const {
    const Vec3 heading = velocity(t);
    const double speed = glm::length(heading);
    return speed > 0 ? heading / speed : unit_or(legs()[1], z_axis);
}

Vec3 Cubic::curvature(double t) const {
    t = std::clamp(t, out == Vec3(0) ? inside_zero_handle : 0, in == Vec3(0) ? 1 - inside_zero_handle : 1);
    const Vec3 heading = velocity(t);
    const double squared_speed = squared_length(heading);
    if (out == -in && out == (end - start) / 3.0) {
        return Vec3(0);  // The span is straight, and the formula would give only rounding noise.
    }
    const Vec3 pull = acceleration(t);
    return squared_speed > 0 ? (pull - heading * (glm::dot(pull, heading) / squared_speed)) / squared_speed : Vec3(0);
}

double Cubic::length_between(double from, double to) const {
    const auto [a, b, c] = legs();
    const Vec3 linear = (b - a) * 2.0;
    const Vec3 quadratic = a - b * 2.0 + c;
    return 3 * integrate([&, start_leg = a](double t) { return glm::length(start_leg + (linear + quadratic * t) * t); },
                         from, to);
}

std::pair<Cubic, Cubic> Cubic::split(double t) const {
    const Vec3 middle = position(t);
    const Vec3 third = velocity(t) / 3.0;
    return {{start, out * t, -third * t, middle}, {middle, third * (1 - t), in * (1 - t), end}};
}

Box Cubic::bounds() const {
    Box box;
    box.add(start);
    box.add(end);
    const auto [a, b, c] = legs();
    for (int axis = 0; axis < 3; ++axis) {
        for (const double t : quadratic_roots(a[axis], b[axis], c[axis])) {
            box.add(position(t));
        }
    }
    return box;
}

void append_regular_spans(const Cubic& span, std::vector<Cubic>& spans) {
    if (polygon_length(span) <= shortest_span) {
        return;
    }
    const std::array<Vec3, 3> legs = span.legs();
    const Vec3 direction = glm::normalize(*std::ranges::max_element(legs, {}, squared_length));
    const double noise = noise_of(span);
    if (std::ranges::all_of(legs,
                            [&](const Vec3& leg) { return glm::length(perpendicular_to(direction, leg)) <= noise; })) {
        append_lines(span, direction, spans);
    } else if (const double cusp = find_cusp(span); cusp > 0) {
        auto [first, second] = span.split(cusp);
        first.in = second.out = Vec3(0);
        spans.push_back(without_noise_handles(first));
        spans.push_back(without_noise_handles(second));
    } else {
        spans.push_back(without_noise_handles(span));
    }
}

}  // namespace splinecast
