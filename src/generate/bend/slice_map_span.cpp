#include "generate/bend/slice_map_span.hpp"

#include <bit>

namespace splinecast {

SliceMapSpan::SliceMapSpan(const std::array<SliceMap, node_count>& nodes) {
    for (std::size_t i = 0; i < node_count; ++i) {
        // Positions are taken from the first, so that what is interpolated is small and floats hold it well.
        SliceMap node = nodes[i];
        node.position_rest += node.position - nodes[0].position;
        node.position = nodes[0].position;
        differences_[i] = std::bit_cast<Floats>(node);
    }
    for (std::size_t order = 1; order < node_count; ++order) {
        for (std::size_t i = node_count - 1; i >= order; --i) {
            std::ranges::transform(differences_[i], differences_[i - 1], differences_[i].begin(), std::minus());
        }
    }
}

bool SliceMapSpan::is_smooth(float reach) const {
    // A fourth difference is some 25 times the cubic's error, and holds 16 roundings. These are in metres and radians.
    constexpr float position_limit = 2e-5F;
    constexpr float shading_limit = 1e-4F;
    const auto fourth = std::bit_cast<SliceMap>(differences_.back());
    const auto size = [](const glm::vec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    return size(fourth.position_rest) + reach * (size(fourth.across) + size(fourth.up)) <= position_limit &&
           size(fourth.per_x) + size(fourth.per_y) + size(fourth.per_z) +
                   reach * (size(fourth.per_z_x) + size(fourth.per_z_y)) <=
               shading_limit;
}

SliceMap SliceMapSpan::at(double share) const {
    const auto steps = static_cast<float>(share * (node_count - 1));
    const std::array<float, node_count> factors{steps, (steps - 1) / 2, (steps - 2) / 3, (steps - 3) / 4};
    Floats values;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const float inner = differences_[2][i] + factors[2] * (differences_[3][i] + factors[3] * differences_[4][i]);
        values[i] = differences_[0][i] + factors[0] * (differences_[1][i] + factors[1] * inner);
    }
    return std::bit_cast<SliceMap>(values);
}

}  // namespace splinecast
