#include "generate/rigid/catenary.hpp"

#include "core/plan.hpp"
#include "core/roots.hpp"

namespace splinecast {

// With k for `half_` and m for `middle_`, a = span / 2k. The ends differ in height by 2a·sinh(m)·sinh(k), and the sag
// is a·cosh(m)·(cosh(k) - 1). Without m, that gives the sag as a function of k that only rises.
Catenary::Catenary(const Vec3& start, const Vec3& end, double sag)
    : start_(start), way_(end - start), span_(glm::length(in_plan(way_))) {
    constexpr double least_span = 1e-6;
    constexpr double least_sag_share = 1e-9;
    constexpr double deepest = 100;  // A sag of 1e40 spans.
    if (span_ < least_span || sag <= least_sag_share * glm::length(way_)) {
        return;
    }
    const auto sag_for = [&](double half) {
        const double rise = std::sinh(half / 2);
        return std::hypot(span_ / half, way_.y / std::sinh(half)) * rise * rise;
    };
    half_ = bisect([&](double half) { return sag_for(half) - sag; }, 0, deepest);
    middle_ = std::asinh(way_.y * half_ / (span_ * std::sinh(half_)));
}

Vec3 Catenary::position(double share) const {
    Vec3 point = start_ + way_ * share;
    if (half_ > 0) {  // This is the difference of two hyperbolic cosines, in a form that does not cancel.
        point.y = start_.y + span_ / half_ * std::sinh(middle_ - half_ * (1 - share)) * std::sinh(half_ * share);
    }
    return point;
}

Vec3 Catenary::tangent(double share) const {
    return unit_or({way_.x, half_ > 0 ? span_ * std::sinh(middle_ + half_ * (2 * share - 1)) : way_.y, way_.z}, z_axis);
}

// A chord that is dx long in plan lies dx² / 8a from a catenary, wherever on it the chord is.
double Catenary::chords_for(double tolerance) const {
    return half_ > 0 ? 2 * std::ceil(std::sqrt(span_ * half_ / tolerance) / 4) : 1;
}

}  // namespace splinecast
