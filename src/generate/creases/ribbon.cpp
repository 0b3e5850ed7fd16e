#include "generate/creases/ribbon.hpp"

namespace splinecast {
namespace {

/// Arms are this factor longer than the outline needs, since it may miss an extreme point by 0.5%.
constexpr double arm_margin = 1.02;

/// An extent is at least this fraction of the section's radius, even on a side where there is no mesh.
constexpr double least_extent_share = 1e-3;
constexpr double least_extent = 1e-9;

/// A slab is not halved for being long once it is this fraction of the zone, however small the mesh is.
constexpr double least_long_slab = 1e-3;

/// Metres. No slab is halved to less than this, since only a cusp turns noticeably within less.
constexpr double shortest_slab = 1e-5;

Vec3 in_world(const PosedStation& station, const Vec2& direction) {
    return station.left * direction.x + station.up * direction.y +
           station.lean_way() * glm::dot(station.lean, direction);
}

/// The integral of the risers' directions over distance.
class RiserSums {
public:
    RiserSums(const std::vector<Slice>& slices, bool ring) : slices_(slices), ring_(ring), sums_{Vec3(0)} {
        for (std::size_t i = 1; i < slices.size(); ++i) {
            const Vec3 mean = (glm::normalize(slices[i - 1].riser) + glm::normalize(slices[i].riser)) / 2.0;
            sums_.push_back(sums_.back() + mean * (slices[i].distance - slices[i - 1].distance));
        }
    }

    [[nodiscard]] Vec3 up_to(double distance) const {
        const double start = slices_.front().distance;
        const double lap = slices_.back().distance - start;
        const double laps = ring_ ? std::floor((distance - start) / lap) : 0;
        distance = std::clamp(distance - laps * lap, start, start + lap);
        const auto next = static_cast<std::size_t>(
            std::ranges::upper_bound(slices_.begin() + 1, slices_.end() - 1, distance, {}, &Slice::distance) -
            slices_.begin());
        const double from = slices_[next - 1].distance;
        const double run = slices_[next].distance - from;
        return sums_.back() * laps + glm::mix(sums_[next - 1], sums_[next], run > 0 ? (distance - from) / run : 0);
    }

private:
    const std::vector<Slice>& slices_;
    bool ring_;
    std::vector<Vec3> sums_;
};

}  // namespace

Extent::Extent(const PosedStation& station, const std::vector<Vec2>& outline, const FoldView& view) {
    double radius = 0;
    for (const Vec2& corner : outline) {
        const Vec2 point = corner * station.scale + Vec2(station.shift, 0);
        const double spread = glm::dot(point, view.across) * arm_margin;
        arms = {std::max(arms[0], spread), std::max(arms[1], -spread)};
        riser = std::max(riser, std::abs(glm::dot(point, view.rising())));
        radius = std::max(radius, glm::length(point));
    }
    const double least = std::max(least_extent, least_extent_share * radius);
    arms = {std::max(arms[0], least), std::max(arms[1], least)};
    riser = std::max(riser, least);
}

Ribbon::Ribbon(const BentShape& shape, const FoldZone& zone) : zone_(zone) {
    const Interval& whole = zone.whole;
    // The extents set the longest slab, so they are needed first. A mesh may start from a point.
    constexpr int looks = 16;
    for (int look = 0; look <= looks; ++look) {
        const double distance = std::lerp(whole.from, whole.to, static_cast<double>(look) / looks);
        const Extent extent(shape.bend.station(distance, Approach::leaving), shape.outline, zone.view);
        reach_ = std::max(reach_, extent.widest());
        height_ = std::max(height_, extent.riser);
    }
    const std::span<const Mitre> mitres = shape.bend.mitres_on(whole);
    if (mitres.empty() || mitres.front().distance > whole.from) {
        add_slice(shape, whole.from, Approach::leaving);
    }
    for (const Mitre& mitre : mitres) {
        add_slices_up_to(shape, slices_.empty() ? whole.from : slices_.back().distance, mitre.distance);
        if (mitre.distance < whole.to) {
            bevels_.resize(bevels_.size() + (mitre.bevelled ? 1 : 0), mitre.distance);
            add_slice(shape, mitre.distance, Approach::leaving);
            close_mitre(mitre);
        }
    }
    if (slices_.back().distance < whole.to) {
        add_slices_up_to(shape, slices_.back().distance, whole.to);
    }
    steady_risers();
    if (whole.ring) {
        slices_.back().hinge = slices_.front().hinge;
        slices_.back().riser = slices_.front().riser;
    }
}

Opening Ribbon::opening_on(std::size_t side) const {
    return {zone_.core, zone_.view.across * sign_of_side(side), zone_.view.axis * sign_of_side(side)};
}

// The lean of a neighbour parts a mitre's two slices slightly, and another leg's arm could slip between them.
void Ribbon::close_mitre(const Mitre& mitre) {
    for (const std::size_t side : ribbon_sides) {
        if (slices_.size() > 1 && !mitre.bevelled && !opening_on(side).holds(mitre)) {
            slices_[slices_.size() - 2].arms.at(side) = slices_.back().arms.at(side);
        }
    }
}

void Ribbon::add_slice(const BentShape& shape, double distance, Approach approach) {
    const FoldView& view = zone_.view;
    const PosedStation station = shape.bend.station(distance, approach);
    const Extent extent(station, shape.outline, view);
    Slice slice{.along = along(distance, approach),
                .distance = distance,
                .hinge = station.position,
                .forward = station.travel,
                .riser = in_world(station, view.rising()) * extent.riser};
    for (const std::size_t side : ribbon_sides) {
        const Opening opening = opening_on(side);
        slice.arms.at(side) =
            in_world(shape.bend.station(distance, approach, &opening), opening.side) * extent.arms.at(side);
    }
    constexpr double rounding = 1e-6;
    slice.faces_axis = glm::dot(glm::cross(station.forward, glm::normalize(slice.arms[0])), view.axis) > -rounding;
    reach_ = std::max(reach_, extent.widest());
    height_ = std::max(height_, extent.riser);
    slices_.push_back(slice);
}

void Ribbon::add_slices_up_to(const BentShape& shape, double from, double to) {
    std::vector<double> creases;
    shape.bend.append_creases(from + shortest_slab, to - shortest_slab, creases);
    const double length = to - from;
    if (creases.empty() &&
        !(length > 2 * shortest_slab && (length > std::max({reach_, height_, least_long_slab * zone_.whole.length()}) ||
                                         shape.needs_cutting({from, to})))) {
        add_slice(shape, to, Approach::arriving);
        return;
    }
    const double middle = creases.empty() ? from + length / 2 : creases.front();
    add_slices_up_to(shape, from, middle);
    add_slices_up_to(shape, middle, to);
}

// Every level of the mesh must be trimmed as the one through the line is. So the risers may turn only slowly, and a
// moving average sees to that. It is also what unfolds a mesh in the direction that is not trimmed.
void Ribbon::steady_risers() {
    const std::vector<Slice> given = slices_;
    const RiserSums sums(given, zone_.whole.ring);
    const double window = reach_ + 2 * height_;
    for (Slice& slice : slices_) {
        const auto easing = [](double outside, double margin) { return outside > 0 ? 1 - outside / margin : 1; };
        const double weight = std::min(easing(zone_.core.from - slice.distance, zone_.core.from - zone_.whole.from),
                                       easing(slice.distance - zone_.core.to, zone_.whole.to - zone_.core.to));
        const Vec3 mean = unit_or(sums.up_to(slice.distance + window) - sums.up_to(slice.distance - window),
                                  glm::normalize(slice.riser));
        slice.riser = glm::mix(slice.riser, mean * glm::length(slice.riser), weight);
    }
}

double Ribbon::along(double distance, Approach approach) const {
    distance = std::clamp(distance, zone_.whole.from, zone_.whole.to);
    const auto passed = approach == Approach::leaving ? std::ranges::upper_bound(bevels_, distance)
                                                      : std::ranges::lower_bound(bevels_, distance);
    return distance - zone_.whole.from + bevel_length * static_cast<double>(passed - bevels_.begin());
}

std::size_t Ribbon::slab_at(double along) const {
    const auto next = std::ranges::upper_bound(slices_.begin() + 1, slices_.end() - 1, along, {}, &Slice::along);
    return static_cast<std::size_t>(next - slices_.begin()) - 1;
}

Slice Ribbon::at(std::size_t slab, double along) const {
    const Slice& start = slices_[slab];
    const Slice& end = slices_[slab + 1];
    const double fraction = (along - start.along) / (end.along - start.along);
    const auto between = [&](const Vec3& a, const Vec3& b) { return fraction == 1 ? b : a + (b - a) * fraction; };
    return {along,
            std::lerp(start.distance, end.distance, fraction),
            between(start.hinge, end.hinge),
            between(start.forward, end.forward),
            {between(start.arms[0], end.arms[0]), between(start.arms[1], end.arms[1])},
            between(start.riser, end.riser),
            start.faces_axis && end.faces_axis};
}

}  // namespace splinecast
