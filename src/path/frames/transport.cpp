#include "path/frames/transport.hpp"

#include "core/job.hpp"

namespace splinecast {
namespace {

/// A unit vector is vertical if its horizontal part is shorter than this, and two are opposed if their sum is.
constexpr double indistinct = 1e-7;

Vec3 reflect(const Vec3& v, const Vec3& normal) {
    const double size = squared_length(normal);
    return size > 0 ? v - normal * (2 * glm::dot(v, normal) / size) : v;
}

Vec3 reflect_twice(const Vec3& left, const Vec3& from, const Vec3& chord, const Vec3& to) {
    const Vec3 carried = reflect(reflect(left, chord), to - reflect(from, chord));
    return unit_or(perpendicular_to(to, carried), level_left(to));
}

}  // namespace

Vec3 level_left(const Vec3& forward) {
    const Vec3 left(forward.z, 0, -forward.x);
    const double length = glm::length(left);
    return length > indistinct ? left / length : glm::normalize(perpendicular_to(forward, x_axis));
}

Vec3 carry_round_kink(const Vec3& left, const Vec3& from, const Vec3& to) {
    const Vec3 bisector = from + to;
    return reflect_twice(left, from, glm::length(bisector) > indistinct ? bisector : left, to);
}

Transport::Transport(const Curve& curve) {
    lefts_.reserve(curve.step_count());
    lefts_.push_back(level_left(curve.tangent(curve.step_start(0))));
    for (std::size_t step = 1; step < curve.step_count(); ++step) {
        stop_if_cancelled();
        const CurvePlace end = curve.step_end(step - 1);
        lefts_.push_back(
            carry_round_kink(left_at(curve, end), curve.tangent(end), curve.tangent(curve.step_start(step))));
    }
}

Vec3 Transport::left_at(const Curve& curve, const CurvePlace& place) const {
    const Cubic& span = curve.span_at(place);
    const double from = curve.step_start(place.step).t;
    if (place.t == from) {
        return lefts_[place.step];
    }
    // Simpson's rule gives the chord's direction exactly for a cubic, and loses no digits when the chord is short.
    const Vec3 chord = span.velocity(from) + span.velocity((from + place.t) / 2) * 4.0 + span.velocity(place.t);
    return reflect_twice(lefts_[place.step], span.tangent(from), chord, span.tangent(place.t));
}

double Transport::angle_to_meet_start(const Curve& curve) const {
    const CurvePlace end = curve.step_end(curve.step_count() - 1);
    const Vec3 forward = curve.tangent(curve.step_start(0));
    return angle_about(forward, carry_round_kink(left_at(curve, end), curve.tangent(end), forward), lefts_.front());
}

}  // namespace splinecast
