#include "path/filter.hpp"

#include <array>

namespace splinecast {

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

}  // namespace splinecast
