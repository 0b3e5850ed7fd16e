// Finds the values in a recording that are absurdly far from neighbours that agree with each other.
#pragma once

#include <functional>
#include <vector>

namespace splinecast {

/// How far a value alone may be believed. A filler is what a recorder writes when it does not know, but may be true.
enum class Standing { ordinary, filler, impossible };

/// A row of recorded values, by their numbers from 0.
struct Recording {
    using Measure = std::function<double(std::size_t, std::size_t)>;

    std::size_t count = 0;
    Measure gap;         // Between two values.
    Measure widest_gap;  // That could be true between those two.

    /// An outlier is at least so many times as far from the value before it as that is from the value after it.
    double ratio = 1;

    /// At an end there is no value after it to compare with. This is from the last true value to one further out.
    Measure widest_end_gap;

    std::function<Standing(std::size_t)> standing;
};

/// For each value, whether it is an outlier. Several may come in a row.
[[nodiscard]] std::vector<bool> find_outliers(const Recording& recording);

}  // namespace splinecast
