#include "network/surface/blend.hpp"

#include "network/shape/outline.hpp"

namespace splinecast {

Station laid_station(const Spine& spine, double distance, Approach approach) {
    return spine.laid.spline().at(spine.map ? spine.map->forth(distance) : distance, approach);
}

void HeightBlend::add(const Station& station, const Segment& place, double width, double weight) {
    constexpr double spread_share = 0.45;
    constexpr double least_spread = 0.5;
    constexpr double least_upright = 0.2;
    Sample sample{place, {}, std::max(least_spread, spread_share * width), weight};
    sample.plane.point = station.position;
    sample.plane.slope =
        -in_plan(station.up) / std::copysign(std::max(least_upright, std::abs(station.up.y)), station.up.y);
    samples_.push_back(sample);
    is_level_ = is_level_ && sample.plane.slope == Vec2(0) && station.position.y == samples_.front().plane.point.y;
}

void HeightBlend::add_road(const Spine& spine, const Interval& along, double width, bool is_main) {
    constexpr double main_weight = 2;
    constexpr double samples_per_width = 5;
    constexpr double least_gap = 0.25;
    const double count = std::ceil(along.length() / std::max(least_gap, width / samples_per_width));
    for (int i = 0; i < count; ++i) {
        const double distance = std::lerp(along.from, along.to, (i + 0.5) / count);
        const Station station = laid_station(spine, distance, Approach::leaving);
        const Vec2 sides = spine.given.spline().width_at(distance).value_or(Vec2(0));
        const Segment edges{in_plan(station.position + station.left * sides.x),
                            in_plan(station.position - station.left * sides.y)};
        const Vec2 middle = (edges[0] + edges[1]) / 2.0;
        add(station, is_main ? edges : Segment{middle, middle}, width,
            (is_main ? main_weight : 1) * along.length() / count);
        samples_.back().weight /= samples_.back().spread;
    }
}

void HeightBlend::add_mouth(const Station& station, const Segment& across) {
    constexpr double mouth_weight = 0.6;
    add(station, across, glm::distance(across[0], across[1]), mouth_weight);
    samples_.back().is_mouth = true;
}

void HeightBlend::finish(double margin) {
    constexpr double spreads_felt = 4;
    if (is_level_) {
        samples_ = std::vector{samples_.front()};
    } else {
        std::vector<Rectangle> bounds(samples_.size());
        std::ranges::transform(samples_, bounds.begin(), bounds_of_segment, &Sample::place);
        tree_ = PlanTree(bounds);
        reach_ = margin + spreads_felt * std::ranges::max(samples_, {}, &Sample::spread).spread;
    }
}

double HeightBlend::at(const Vec2& place) const {
    constexpr double least_square = 1e-18;
    const double datum = samples_.front().plane.point.y;
    if (is_level_) {
        return datum;
    }
    double sum = 0;
    double weights = 0;
    tree_.visit(Rectangle{place, place}.grown(reach_), [&](std::size_t index) {
        const Sample& sample = samples_[index];
        const Vec2 apart = place - glm::mix(sample.place[0], sample.place[1], share_nearest(place, sample.place));
        const double square = glm::dot(apart, apart);
        const double spreads = square / (sample.spread * sample.spread);
        const double near = 1 / (1 + spreads);
        const double within = std::max(0.0, 1 - square / (reach_ * reach_));
        const double weight = sample.weight * near * near * within * within *
                              (sample.is_mouth ? std::sqrt((1 + spreads) / std::max(least_square, spreads)) : 1);
        sum += weight * (sample.plane.at(place) - datum);
        weights += weight;
    });
    if (weights > 0) {
        return datum + sum / weights;
    }
    const auto gap = [&](std::size_t index) { return distance_to_segment(place, samples_[index].place); };
    return samples_[tree_.nearest(place, infinity, gap)->item].plane.at(place);
}

}  // namespace splinecast
