#include "generate/folds/trimmed_ribbon.hpp"

#include "core/distinct.hpp"
#include "mesh/processing/slivers.hpp"

namespace splinecast {
namespace {

double grain_of(const Ribbon& ribbon, const Vec3& origin) {
    Box bounds;
    for (const Slice& slice : ribbon.slices()) {
        bounds.add(slice.hinge - origin);
    }
    const double size = std::max(ribbon.reach(), ribbon.height());
    return float_grain(bounds.reach() + size, size);
}

std::size_t side_of(double spread) {
    return spread >= 0 ? 0 : 1;
}

}  // namespace

TrimmedRibbon::TrimmedRibbon(const BentShape& shape, const FoldZone& zone, const Vec3& origin)
    : bend_(&shape.bend),
      outline_(&shape.outline),
      ribbon_(shape, zone),
      grain_(grain_of(ribbon_, origin)),
      creases_(find_creases(ribbon_, grain_)) {
    for (const std::vector<EdgePoint>& edge : creases_.edges) {
        std::ranges::transform(edge, std::back_inserter(cuts_), &EdgePoint::along);
    }
    std::ranges::transform(ribbon_.slices(), std::back_inserter(cuts_), &Slice::along);
    sort_distinct(cuts_);
}

Scaling TrimmedRibbon::scaling(double along) const {
    along = ribbon_.zone().whole.ring && along == ribbon_.length() ? 0 : along;
    const double distance = ribbon_.at(ribbon_.slab_at(along), along).distance;
    const Posture& posture = bend_->posture();
    const PosedStation whole = posed_station(bend_->line(), posture, distance, Approach::leaving);
    Scaling result{.extent = {whole, *outline_, ribbon_.zone().view}};
    for (const Strip strip : {Strip::right_edge, Strip::middle, Strip::left_edge}) {
        const PosedStation own = for_strip(whole, posture, strip);
        result.strips.at(static_cast<std::size_t>(strip)) = {own.scale, own.shift};
    }
    return result;
}

TrimmedRibbon::Stretch TrimmedRibbon::stretch_at(std::size_t side, double along) const {
    const std::vector<EdgePoint>& edge = creases_.edges.at(side);
    const auto end = std::ranges::upper_bound(edge.begin() + 1, edge.end() - 1, along, {}, &EdgePoint::along);
    return {*(end - 1), *end};
}

Vec3 TrimmedRibbon::position(const RibbonPlace& place) const {
    const Slice slice = ribbon_.at(ribbon_.slab_at(place.along), place.along);
    const Stretch edge = stretch_at(side_of(place.spread), place.along);
    const Vec3 on_hinge = slice.hinge + slice.riser * place.rise;
    const double kept = edge.spread(place.along);
    if (place.spread == 0 || kept == 0) {
        return on_hinge;
    }
    const Vec3 first = edge.start.position + edge.start.riser * place.rise;
    const Vec3 last = edge.end.position + edge.end.riser * place.rise;
    const double fraction = edge.fraction(place.along);
    const Vec3 on_edge = fraction == 1 ? last : first + (last - first) * fraction;
    return on_hinge + (on_edge - on_hinge) * (std::abs(place.spread) / kept);
}

/// One side's arm after trimming. A very short one has no direction worth shading by, so the untrimmed arm is used.
Vec3 TrimmedRibbon::arm(std::size_t side, const Slice& slice) const {
    constexpr double shortest = 0.01;
    const double kept = stretch_at(side, slice.along).spread(slice.along);
    return (kept > shortest ? (position({slice.along, sign_of_side(side) * kept}) - slice.hinge) / kept
                            : slice.arms.at(side)) *
           sign_of_side(side);
}

TrimmedRibbon::Axes TrimmedRibbon::axes(const RibbonPlace& place, std::size_t slab) const {
    const Slice slice = ribbon_.at(slab, place.along);
    const std::size_t side = side_of(place.spread);
    Axes axes{arm(side, slice), slice.riser, unit_or(slice.forward, z_axis)};
    if (place.spread == 0) {
        const Vec3 other = arm(1, slice);
        axes.per_spread = (axes.per_spread + other * (glm::length(slice.arms[0]) / glm::length(slice.arms[1]))) / 2.0;
    }
    const Slice& start = ribbon_.slices()[slab];
    const Slice& end = ribbon_.slices()[slab + 1];
    if (glm::dot(start.arms[0], end.arms[0]) < 0) {  // A bevel is shaded as the flat face that it is.
        const std::size_t outer = glm::dot(glm::cross(start.arms[0], end.arms[0]), slice.riser) > 0 ? 1 : 0;
        axes.forward = unit_or(end.arms.at(outer) - start.arms.at(outer), axes.forward);
        return axes;
    }
    // The edge was raised or lowered to meet its partner, so the slope is measured, a little inside the crease.
    const double step = ribbon_.reach() / 4;
    const auto on_floor = [&](double along) {
        constexpr double inside = 0.9;
        along = std::clamp(along, 0.0, ribbon_.length());
        const double kept = inside * stretch_at(side, along).spread(along);
        return position({along, std::clamp(place.spread, -kept, kept)});
    };
    const Vec3& axis = ribbon_.zone().view.axis;
    const Vec3 floor_normal = glm::cross(on_floor(place.along + step) - on_floor(place.along - step), axes.per_spread);
    const Vec3 level = perpendicular_to(axis, axes.forward);
    constexpr double least_cosine = 0.3;
    if (glm::dot(unit_or(floor_normal, Vec3(0)), axis) > least_cosine && glm::length(level) > least_cosine) {
        axes.forward = glm::normalize(level - axis * (glm::dot(level, floor_normal) / glm::dot(axis, floor_normal)));
    }
    return axes;
}

}  // namespace splinecast
