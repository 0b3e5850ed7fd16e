// A stretch of a path or a line, by arc length. A run is one that a layer fills with pieces.
#pragma once

#include <vector>

namespace splinecast {

/// On a closed line, `to` may be past the length.
struct Interval {
    double from = 0;
    double to = 0;
    bool ring = false;  // The interval goes all the way round a closed curve, so its end is its start.

    [[nodiscard]] double length() const { return to - from; }
};

/// Splits an interval at the stops that lie within it. `stops` are in order, on the first lap of a line `lap` long. A
/// ring is split only at stops, so its first interval starts at the first of them.
[[nodiscard]] std::vector<Interval> split_run(const Interval& run, const std::vector<double>& stops, double lap);

/// The intervals in order, with those that lie within `slack` of each other made one.
[[nodiscard]] std::vector<Interval> merged_intervals(std::vector<Interval> intervals, double slack = 0);

/// Meshes hold floats, so a piece's length is known only to this fraction. A run that is this near to a whole number of
/// pieces holds just that many.
constexpr double piece_length_noise = 3e-7;

}  // namespace splinecast
