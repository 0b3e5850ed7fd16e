#include "path/curve/filter.hpp"

#include <array>

#include "core/job.hpp"

namespace splinecast {
namespace {

/// Each sample is a mean over the step around it, so that wiggles shorter than a step cannot alias as long ones.
std::vector<Vec3> take_samples(const std::function<Vec3(double)>& position, const FilterStretch& stretch,
                               double detail) {
    constexpr double looks_per_point = 4;
    const int looks = static_cast<int>(looks_per_point * std::ceil(stretch.step * detail));
    std::vector<Vec3> samples;
    for (std::size_t i = 0; i < stretch.samples(); ++i) {
        const Vec3 middle = position(stretch.distance(i));
        const bool is_end = stretch.beyond != Beyond::ring && (i == 0 || i == stretch.steps);
        Vec3 sum(0);
        for (int look = 0; look < looks && !is_end; ++look) {
            sum += position(stretch.distance(i) + stretch.step * ((look + 0.5) / looks - 0.5)) - middle;
        }
        samples.push_back(middle + sum / static_cast<double>(looks));
    }
    return samples;
}

}  // namespace

Vec3 sample_at(const std::vector<Vec3>& samples, std::ptrdiff_t index, Beyond beyond) {
    const std::ptrdiff_t count = std::ssize(samples);
    if (beyond == Beyond::ring || (index >= 0 && index < count)) {
        return samples[static_cast<std::size_t>((index % count + count) % count)];
    }
    const Vec3 reflected = sample_at(samples, index < 0 ? -index : 2 * (count - 1) - index, beyond);
    return beyond == Beyond::mirrored ? reflected : (index < 0 ? samples.front() : samples.back()) * 2.0 - reflected;
}

std::vector<Vec3> low_pass(const std::vector<Vec3>& samples, Beyond beyond) {
    constexpr auto reach = static_cast<std::size_t>(5 * filter_deviation);
    std::array<double, reach + 1> weights{};
    double total = 0;
    for (std::size_t i = 0; i <= reach; ++i) {
        weights.at(i) = std::exp(-std::pow(static_cast<double>(i) / filter_deviation, 2) / 2);
        total += weights.at(i) * (i == 0 ? 1 : 2);
    }
    std::vector<Vec3> result = samples;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        stop_if_cancelled();
        Vec3 pull(0);  // Differences keep their digits far from the origin.
        for (std::size_t away = 1; away <= reach; ++away) {
            const auto neighbour = [&](std::ptrdiff_t side) {
                return sample_at(samples, static_cast<std::ptrdiff_t>(i) + side * static_cast<std::ptrdiff_t>(away),
                                 beyond) -
                       samples[i];
            };
            pull += (neighbour(-1) + neighbour(1)) * weights.at(away);
        }
        result[i] += pull / total;
    }
    return result;
}

double filter_step(double wavelength) {
    // With this ratio, two passes leave 10% of a wave that long, and 76% of one twice as long.
    constexpr double deviations_per_wavelength = 3.5;
    return wavelength / deviations_per_wavelength / filter_deviation;
}

// A plain Gaussian would shrink every bend, so what it takes away is filtered and put back: Tukey's "twicing".
std::vector<Vec3> filtered_controls(const std::function<Vec3(double)>& position, const FilterStretch& stretch,
                                    double detail) {
    // The mean over a sample's step, and the B-spline, together pull a sample toward each neighbour by this fraction.
    constexpr double pull_of_sampling = 1.0 / 24 + 1.0 / 6;
    std::vector<Vec3> samples = take_samples(position, stretch, detail);
    const std::vector<Vec3> once = low_pass(samples, stretch.beyond);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const auto pull = [&](std::ptrdiff_t side) {
            return sample_at(once, static_cast<std::ptrdiff_t>(i) + side, stretch.beyond) - once[i];
        };
        samples[i] += (samples[i] - once[i]) - (pull(-1) + pull(1)) * pull_of_sampling;
    }
    return low_pass(samples, stretch.beyond);
}

}  // namespace splinecast
