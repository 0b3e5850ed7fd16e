// A chain of cubic spans, measured by arc length.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "path/curve/cubic.hpp"

namespace splinecast {

/// Which of the two directions at a kink is meant.
enum class Approach { arriving, leaving };

/// A position on a curve, as a step, the parameter within that step's span, and the arc length.
struct CurvePlace {
    std::size_t step = 0;
    double t = 0;
    double distance = 0;  // From 0 to the curve's length.
};

struct Kink {
    double distance = 0;
    double angle = 0;  // Radians.
};

/// The radius of a bend of this curvature. Nothing for a straight, whose curvature is rounding noise.
[[nodiscard]] inline std::optional<double> radius_of(double curvature) {
    constexpr double straight_radius = 1e12;
    return curvature * straight_radius > 1 ? std::optional(1 / curvature) : std::nullopt;
}

/// The curve is divided into steps. Each lies in one span, turns by a few degrees at most, and is short enough for one
/// Gauss-Legendre rule to measure. Steps depend only on the curve, so nothing built on them depends on a mesh.
class Curve {
public:
    static constexpr double largest_step_turn = radians(4);

    /// Each span starts where the last one ends. The curve may turn out empty, and then only its length may be asked
    /// for.
    Curve(const std::vector<Cubic>& spans, bool closed);

    [[nodiscard]] double length() const { return distances_.back(); }
    [[nodiscard]] bool closed() const { return closed_; }
    [[nodiscard]] const std::vector<Cubic>& spans() const { return spans_; }

    /// The arc length at the start of each span given to the constructor, and then the curve's length.
    [[nodiscard]] const std::vector<double>& knot_distances() const { return knot_distances_; }

    /// The arc length at the start of each step, and then the curve's length.
    [[nodiscard]] const std::vector<double>& step_distances() const { return distances_; }

    /// The places where the tangent jumps, in order. On a closed curve the first may be at 0.
    [[nodiscard]] const std::vector<Kink>& kinks() const { return kinks_; }

    /// The distances of the kinks that are sharper than `angle` radians.
    [[nodiscard]] std::vector<double> kinks_over(double angle) const;

    [[nodiscard]] std::size_t step_count() const { return steps_.size(); }
    [[nodiscard]] CurvePlace step_start(std::size_t step) const { return {step, steps_[step].t, distances_[step]}; }
    [[nodiscard]] CurvePlace step_end(std::size_t step) const;

    /// The place at an arc length. A closed curve repeats, and an open one stops at its ends.
    [[nodiscard]] CurvePlace locate(double distance, Approach approach = Approach::leaving) const;

    [[nodiscard]] const Cubic& span_at(const CurvePlace& place) const { return spans_[steps_[place.step].span]; }
    [[nodiscard]] Vec3 position(const CurvePlace& place) const { return span_at(place).position(place.t); }
    [[nodiscard]] Vec3 tangent(const CurvePlace& place) const { return span_at(place).tangent(place.t); }

    [[nodiscard]] Box bounds() const;

    /// The greatest curvature, kinks aside.
    [[nodiscard]] double max_curvature() const;

private:
    struct Step {
        std::size_t span;
        double t;
        // The rate of t by arc length at the step's start and end, over its mean rate. Both are 0 near a stop.
        std::array<double, 2> rates{};
    };

    void add_steps(std::size_t span, long double& total);
    void find_kinks();
    void find_rates();
    [[nodiscard]] std::size_t step_at(double distance) const;
    [[nodiscard]] double parameter_at(std::size_t step, double distance) const;

    bool closed_;
    std::vector<Cubic> spans_;
    std::vector<Step> steps_;
    std::vector<double> distances_;
    std::vector<double> knot_distances_;
    std::vector<Kink> kinks_;
};

}  // namespace splinecast
