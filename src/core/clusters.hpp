// Numbers that differ only by noise.
#pragma once

#include <algorithm>
#include <vector>

namespace splinecast {

/// Sorts the values, and keeps only the least of each cluster. Those kept are more than `least_gap` apart.
template <typename Number>
void thin_out(std::vector<Number>& values, Number least_gap) {
    std::ranges::sort(values);
    std::vector<Number> kept;
    for (const Number value : values) {
        if (kept.empty() || value - kept.back() > least_gap) {
            kept.push_back(value);
        }
    }
    values = std::move(kept);
}

}  // namespace splinecast
