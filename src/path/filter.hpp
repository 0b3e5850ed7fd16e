// A Gaussian low-pass filter over evenly spaced samples.
#pragma once

#include <vector>

#include "core/geometry.hpp"

namespace splinecast {

/// The filter's standard deviation, in samples. Callers choose their spacing to suit.
constexpr double filter_deviation = 2;

/// What is taken to lie past the ends.
enum class Beyond {
    ring,      // The other end. The last sample does not repeat the first.
    mirrored,  // The same samples backward.
    opposite,  // The same, turned about the end sample, which therefore stays put.
};

/// `index` may be any distance past either end. There are at least two samples.
[[nodiscard]] Vec3 sample_at(const std::vector<Vec3>& samples, std::ptrdiff_t index, Beyond beyond);

[[nodiscard]] std::vector<Vec3> low_pass(const std::vector<Vec3>& samples, Beyond beyond);

}  // namespace splinecast
