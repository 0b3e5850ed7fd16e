// Removing repeated values from a vector.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace splinecast {

/// Keeps the first of any equal neighbours.
template <typename Value, typename Equal = std::equal_to<>>
void drop_repeats(std::vector<Value>& values, Equal equal = {}) {
    values.erase(std::ranges::unique(values, equal).begin(), values.end());
}

/// Leaves one of each value, in rising order.
template <typename Value>
void sort_distinct(std::vector<Value>& values) {
    std::ranges::sort(values);
    drop_repeats(values);
}

}  // namespace splinecast
