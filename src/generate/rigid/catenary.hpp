// The curve of a chain that hangs from its two ends.
#pragma once

#include "core/geometry.hpp"

namespace splinecast {

class Catenary {
public:
    /// Halfway along in plan, it is `sag` below the middle of its ends. With no sag, or no span in plan, it is
    /// straight.
    Catenary(const Vec3& start, const Vec3& end, double sag);

    /// `share` is the fraction of the way along in plan.
    [[nodiscard]] Vec3 position(double share) const;
    [[nodiscard]] Vec3 tangent(double share) const;

    /// How many chords of equal share stay within the tolerance of it. Unless it is 1 it is even, so that one ends in
    /// the middle.
    [[nodiscard]] double chords_for(double tolerance) const;

private:
    Vec3 start_;
    Vec3 way_;
    double span_;  // In plan.
    // The height is a·cosh(u) and a constant, where u runs from `middle_ - half_` to `middle_ + half_`.
    double half_ = 0;
    double middle_ = 0;
};

}  // namespace splinecast
