// A set of stretches of a curve. Ranges, gaps and rules all become one, and are combined in time that is linear in
// their size.
#pragma once

#include "path/curve/curve.hpp"
#include "path/curve/interval.hpp"

namespace splinecast {

class Stretches {
public:
    /// The intervals may overlap, and come in any order. On a closed curve they may pass either end, and on an open one
    /// they are clipped. One with no length is kept, so that `padded` can lengthen it.
    Stretches(const Curve& curve, const std::vector<Interval>& intervals)
        : Stretches(curve.length(), curve.closed(), intervals) {}

    /// The rest of the curve.
    [[nodiscard]] Stretches complement() const;
    [[nodiscard]] Stretches within(const Stretches& other) const;
    [[nodiscard]] Stretches without(const Stretches& other) const { return within(other.complement()); }

    [[nodiscard]] Stretches no_shorter_than(double length) const;
    /// Each stretch lengthened at both ends.
    [[nodiscard]] Stretches padded(double by) const;

    /// Whether a distance on the first lap is within `slack` of a stretch.
    [[nodiscard]] bool holds(double distance, double slack = 0) const;

    /// The stretch that a distance on the first lap is strictly within. It may pass either end of a closed curve.
    [[nodiscard]] std::optional<Interval> run_at(double distance) const;

    /// What the stretches have in common with an interval of the first lap.
    [[nodiscard]] std::vector<Interval> parts_of(const Interval& interval) const;

    /// The stretches that have length, in order. The last may pass a closed curve's start, or be a ring.
    [[nodiscard]] std::vector<Interval> runs() const;

private:
    Stretches(double lap, bool closed, const std::vector<Interval>& intervals);

    [[nodiscard]] std::vector<Interval> joined_at_start() const;

    double lap_;
    bool closed_;
    std::vector<Interval> parts_;  // In order, apart, and on the first lap.
};

/// Metres. A shorter run holds nothing.
constexpr double shortest_run = 1e-6;

}  // namespace splinecast
