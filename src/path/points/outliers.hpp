// Finds the values in a recording that are absurdly far from neighbours that agree with each other.
#pragma once

#include <functional>
#include <vector>

namespace splinecast {

/// How far a value alone may be believed. A filler is what a recorder writes when it does not know, but may be true.
enum class Standing { ordinary, filler, impossible };

/// A sequence of recorded values, which the functions here take by index.
struct Recording {
    using Measure = std::function<double(std::size_t, std::size_t)>;

    std::size_t count = 0;
    Measure gap;         // The distance between two values.
    Measure widest_gap;  // The largest distance between two values that could be true.

    /// An outlier is at least this many times as far from the value before it as that is from the value after it.
    double ratio = 1;

    /// The largest believable distance from the last true value to one nearer an end of the recording. It stands in for
    /// `ratio` there, where no later value exists to compare with.
    Measure widest_end_gap;

    std::function<Standing(std::size_t)> standing;
};

/// For each value, whether it is an outlier. Several may come in a row.
[[nodiscard]] std::vector<bool> find_outliers(const Recording& recording);

}  // namespace splinecast
