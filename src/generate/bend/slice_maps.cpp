#include "generate/bend/slice_maps.hpp"

#include <bit>

namespace splinecast {
namespace {

/// With fewer slices, a span's own exact maps would save too little.
constexpr double fewest_slices = 10;

/// Metres. Across more, floats would round by over a micrometre.
constexpr double longest_span = 12;

}  // namespace

void SliceMaps::set_slicing(const Slicing& slicing) {
    constexpr double rounding = 1e-9;
    if (std::abs(slicing.stretch - slicing_.stretch) > rounding * slicing.stretch || slicing.reach > slicing_.reach) {
        slicing_ = slicing;
        exact_distance_ = NAN;
        span_ = {NAN, NAN};
    }
    slicing_.spacing = slicing.spacing;
}

const SliceMap& SliceMaps::exact(double distance, Approach approach) {
    if (distance != exact_distance_ || !bend_->mitres_on({distance, distance}).empty()) {
        exact_.emplace(bend_->section(distance, approach), slicing_.stretch, origin_);
        exact_distance_ = distance;
    }
    return *exact_;
}

/// A span ends before the line next does anything sudden, and is halved until the quartic fits.
void SliceMaps::start_span(double distance) {
    const double end = distance < bend_->run().to ? bend_->run().to : infinity;
    thread_local std::vector<double> breaks;
    breaks.assign({std::min(distance + longest_span, end)});
    append_step_distances(bend_->line(), distance, breaks.front(), breaks);
    bend_->append_creases(distance, breaks.front(), breaks);
    span_ = {distance, std::ranges::min(breaks)};
    is_smooth_ = false;
    while (span_.length() >= fewest_slices * slicing_.spacing) {
        is_smooth_ = fit_span();
        if (is_smooth_) {
            return;
        }
        span_.to = (span_.from + span_.to) / 2;
    }
}

/// Gives whether a cubic would already match the maps, so that the quartic can be trusted.
bool SliceMaps::fit_span() {
    glm::vec3 start{};
    for (std::size_t i = 0; i < node_count; ++i) {
        const double distance = std::lerp(span_.from, span_.to, static_cast<double>(i) / (node_count - 1));
        SliceMap node(bend_->section(distance, i == 0 ? Approach::leaving : Approach::arriving), slicing_.stretch,
                      origin_);
        // Positions are taken from the first, so that what is interpolated is small and floats hold it well.
        start = i == 0 ? node.position : start;
        node.position_rest += std::exchange(node.position, start) - start;
        differences_[i] = std::bit_cast<Floats>(node);
    }
    for (std::size_t order = 1; order < node_count; ++order) {
        for (std::size_t i = node_count - 1; i >= order; --i) {
            std::ranges::transform(differences_[i], differences_[i - 1], differences_[i].begin(), std::minus());
        }
    }
    // A fourth difference is some 25 times the cubic's error, and holds 16 roundings. These are in metres and radians.
    constexpr double position_limit = 2e-5;
    constexpr double shading_limit = 1e-4;
    const auto fourth = std::bit_cast<SliceMap>(differences_.back());
    const auto size = [](const glm::vec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    return size(fourth.position_rest) + slicing_.reach * (size(fourth.across) + size(fourth.up)) <= position_limit &&
           size(fourth.per_x) + size(fourth.per_y) + size(fourth.per_z) +
                   slicing_.reach * (size(fourth.per_z_x) + size(fourth.per_z_y)) <=
               shading_limit;
}

SliceMap SliceMaps::near(double distance) {
    if (!(distance >= span_.from && distance < span_.to)) {
        start_span(distance);
    }
    if (!is_smooth_) {
        return {bend_->section(distance, Approach::leaving), slicing_.stretch, origin_};
    }
    const auto steps = static_cast<float>((distance - span_.from) / span_.length() * (node_count - 1));
    const std::array factors{steps, (steps - 1) / 2, (steps - 2) / 3, (steps - 3) / 4};
    Floats values;
#pragma omp simd
    for (std::size_t i = 0; i < values.size(); ++i) {
        const float inner = differences_[2][i] + factors[2] * (differences_[3][i] + factors[3] * differences_[4][i]);
        values[i] = differences_[0][i] + factors[0] * (differences_[1][i] + factors[1] * inner);
    }
    return std::bit_cast<SliceMap>(values);
}

}  // namespace splinecast
