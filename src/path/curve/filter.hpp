// A Gaussian low-pass filter over evenly spaced samples.
#pragma once

#include <functional>
#include <vector>

#include "core/geometry.hpp"

namespace splinecast {

/// The filter's standard deviation, in samples. Callers choose their spacing to suit.
constexpr double filter_deviation = 2;

/// What is taken to lie past the ends.
enum class Beyond {
    ring,      // The other end. The last sample does not repeat the first.
    mirrored,  // The samples in reverse order.
    opposite,  // The samples reflected through the end sample, which therefore stays put.
};

/// The sample at `index`, which may be any distance past either end. There are at least two samples.
[[nodiscard]] Vec3 sample_at(const std::vector<Vec3>& samples, std::ptrdiff_t index, Beyond beyond);

[[nodiscard]] std::vector<Vec3> low_pass(const std::vector<Vec3>& samples, Beyond beyond);

/// The fewest steps that a filtered stretch is divided into.
constexpr double fewest_filtered = 8;

/// The spacing of samples at which `filtered_controls` takes out wiggles of this length.
[[nodiscard]] double filter_step(double wavelength);

struct FilterStretch {
    double from = 0;
    double step = 0;
    std::size_t steps = 0;
    Beyond beyond = Beyond::opposite;

    [[nodiscard]] std::size_t samples() const { return steps + (beyond == Beyond::ring ? 0 : 1); }
    [[nodiscard]] double distance(std::size_t sample) const { return from + step * static_cast<double>(sample); }
};

/// The controls of a uniform B-spline that follows `position` but for its wiggles. `detail` is the number of points per
/// metre that defined the original curve.
[[nodiscard]] std::vector<Vec3> filtered_controls(const std::function<Vec3(double)>& position,
                                                  const FilterStretch& stretch, double detail);

}  // namespace splinecast
