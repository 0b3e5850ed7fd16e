// The frame that never twists, by double reflection: Wang, Jüttler, Zheng and Liu, "Computation of rotation
// minimizing frames", 2008.
#pragma once

#include <vector>

#include "path/curve/curve.hpp"

namespace splinecast {

/// The horizontal unit vector to the left of `forward`, or +X if `forward` is vertical.
[[nodiscard]] Vec3 level_left(const Vec3& forward);

/// Takes `left` round a kink by the least rotation. A full reversal turns about the frame's up.
[[nodiscard]] Vec3 carry_round_kink(const Vec3& left, const Vec3& from, const Vec3& to);

/// A left vector carried along a curve with no twist, starting level.
class Transport {
public:
    explicit Transport(const Curve& curve);

    [[nodiscard]] Vec3 left_at(const Curve& curve, const CurvePlace& place) const;

    /// On a closed curve, the turn at the end that makes the frame meet itself.
    [[nodiscard]] double angle_to_meet_start(const Curve& curve) const;

private:
    std::vector<Vec3> lefts_;  // The left vector at the start of each step.
};

}  // namespace splinecast
