// One cubic Bézier span.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "core/geometry.hpp"

namespace splinecast {

/// Handles are relative to their ends, so directions stay exact far from the origin.
struct Cubic {
    Vec3 start{};
    Vec3 out{};
    Vec3 in{};
    Vec3 end{};

    /// A straight span at even speed.
    [[nodiscard]] static Cubic line(const Vec3& start, const Vec3& end);

    /// The three legs of the control polygon.
    [[nodiscard]] std::array<Vec3, 3> legs() const { return {out, end - start + in - out, -in}; }

    /// The position at `t`, relative to `start`.
    [[nodiscard]] Vec3 offset(double t) const {
        const double u = 1 - t;
        return (end - start) * ease(t) + (out * u + in * t) * (3 * t * u);
    }

    [[nodiscard]] Vec3 position(double t) const { return t == 1 ? end : start + offset(t); }

    [[nodiscard]] Vec3 velocity(double t) const {
        const auto [a, b, c] = legs();
        const double u = 1 - t;
        return (a * (u * u) + b * (2 * u * t) + c * (t * t)) * 3.0;
    }

    [[nodiscard]] Vec3 acceleration(double t) const {
        const auto [a, b, c] = legs();
        return ((b - a) * (2 * (1 - t)) + (c - b) * (2 * t)) * 3.0;
    }

    /// The unit tangent. At a zero handle, where the velocity is zero, it is the limit from inside the span.
    [[nodiscard]] Vec3 tangent(double t) const;

    /// The tangent's change per metre. At a zero handle it has no limit, so it is taken from just inside the span.
    [[nodiscard]] Vec3 curvature(double t) const;

    /// The arc length between two parameters. It uses one Gauss-Legendre rule, so is exact only over a gentle stretch.
    [[nodiscard]] double length_between(double from, double to) const;

    [[nodiscard]] std::pair<Cubic, Cubic> split(double t) const;
    [[nodiscard]] Box bounds() const;
};

/// Appends the shape of `span` to `spans`, as spans that have length and whose speed is never 0 between their ends.
void append_regular_spans(const Cubic& span, std::vector<Cubic>& spans);

}  // namespace splinecast
