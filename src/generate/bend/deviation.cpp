#include "generate/bend/deviation.hpp"

#include <algorithm>

namespace splinecast {
namespace {

/// Keeps a direction defined where a scale is zero.
constexpr double least_scale = 1e-9;

Vec3 across_of(const PosedStation& station) {
    return (station.left + station.lean_way() * station.lean.x) * station.scale.x;
}

Vec3 up_of(const PosedStation& station) {
    return (station.up + station.lean_way() * station.lean.y) * station.scale.y;
}

Vec3 origin_of(const PosedStation& station) {
    return station.position + (station.left + station.lean_way() * station.lean.x) * station.shift;
}

/// A vector in the frame's coordinates. The third axis is the direction of travel, along which a surface slides within
/// itself. An upright frame is not perpendicular to that direction.
Vec3 in_frame(const PosedStation& frame, const Vec3& v) {
    const double along = glm::dot(v, frame.forward) / std::max(least_scale, glm::dot(frame.travel, frame.forward));
    const Vec3 aside = v - frame.travel * along;
    return {glm::dot(aside, frame.left), glm::dot(aside, frame.up), along};
}

/// A lean slides the surface along itself only if it is a prism there. Gives how steeply it flares or twists instead.
double flare_between(const TileShape& shape, const PosedStation& start, const PosedStation& middle,
                     const PosedStation& end) {
    double steepest = 0;
    if (start.lean == Vec2(0) && end.lean == Vec2(0)) {
        return steepest;
    }
    for (const PosedStation* at : {&start, &middle, &end}) {
        for (const Vec2& point : shape.outline) {
            const double turning = std::abs(at->twist) * glm::length(point * at->scale + Vec2(at->shift, 0));
            steepest = std::max(steepest, turning + glm::length(point * at->scale_rate + Vec2(at->shift_rate, 0)));
        }
    }
    return std::min(1.0, steepest);
}

/// How far the outline at `inner` is from the straight lines between its places at `start` and `end`.
double sag_at(const TileShape& shape, const PosedStation& start, const PosedStation& inner, const PosedStation& end,
              double share) {
    const Vec3 weights(1, 1, std::min(1.0, shape.lengthwise_weight + flare_between(shape, start, inner, end)));
    const auto miss = [&](const Vec3& first, const Vec3& actual, const Vec3& last) {
        return in_frame(inner, actual - first - (last - first) * share) * weights;
    };
    const Vec3 at_line = miss(origin_of(start), origin_of(inner), origin_of(end));
    const Vec3 per_x = miss(across_of(start), across_of(inner), across_of(end));
    const Vec3 per_y = miss(up_of(start), up_of(inner), up_of(end));
    double worst = 0;
    for (const Vec2& point : shape.outline) {
        worst = std::max(worst, squared_length(at_line + per_x * point.x + per_y * point.y));
    }
    return std::sqrt(worst);
}

/// The warp over a stretch. The midpoint of an edge that moves sideways by d is off by a quarter of the change in d's
/// image. The component along the face's normal leaves the surface. The component across the path slides a texture, and
/// so bends a lengthwise line in it.
double warp_between(const TileShape& shape, const PosedStation& start, const PosedStation& middle,
                    const PosedStation& end, double stretch) {
    const Vec3 per_x = glm::abs(in_frame(middle, across_of(end) - across_of(start)));
    const Vec3 per_y = glm::abs(in_frame(middle, up_of(end) - up_of(start)));
    const double flare = flare_between(shape, start, middle, end);
    const Vec3 scale = glm::max(Vec3(middle.scale, stretch), least_scale);
    double worst = 0;
    for (const auto& [normal, sideways, textured] : shape.edges) {
        const Vec3 bent_normal = unit_or(normal / scale, Vec3(0)) * glm::length(normal) + z_axis * flare;
        worst = std::max(worst, glm::dot(bent_normal, per_x * sideways.x + per_y * sideways.y));
        worst = std::max(worst, glm::length(Vec2(per_x * textured.x + per_y * textured.y)));
    }
    return worst / 4;
}

/// The ground under one lengthwise line of a mesh with a footing: how far it rises over a stretch, and how far it
/// departs from straight between the ends.
struct GroundRail {
    double rise = 0;
    double sag = 0;
};

GroundRail ground_rail(const Ground& ground, const PosedStation& start, const PosedStation& end, double x) {
    const Vec2 from = in_plan(origin_of(start) + across_of(start) * x);
    const Vec2 to = in_plan(origin_of(end) + across_of(end) * x);
    const auto height = [&](double share) {
        const double level = std::lerp(start.ground_level, end.ground_level, share);
        return ground.nearest(glm::mix(from, to, share), level).value_or(Ground::Spot{level}).height;
    };
    const double first = height(0);
    GroundRail rail{height(1) - first};
    std::vector<double> shares = ground.creases(from, to);
    shares.push_back(0.5);
    for (const double share : shares) {
        rail.sag = std::max(rail.sag, std::abs(height(share) - first - rail.rise * share));
    }
    return rail;
}

/// Adds the deviation that the ground causes. It is sampled under the mesh's two sides and its middle.
void add_ground(const Ground& ground, const TileShape& shape, const PosedStation& start, const PosedStation& end,
                Deviation& deviation) {
    const auto [right, left] = std::ranges::minmax(shape.outline, {}, [](const Vec2& point) { return point.x; });
    const std::array rails{ground_rail(ground, start, end, right.x),
                           ground_rail(ground, start, end, (right.x + left.x) / 2),
                           ground_rail(ground, start, end, left.x)};
    // A slab that holds a cliff is no further from it than its own length.
    const double length = glm::distance(origin_of(start), origin_of(end));
    deviation.sag += std::min(length, std::ranges::max(rails, {}, &GroundRail::sag).sag);
    double widest = 0;
    for (const TileShape::EdgeGroup& edges : shape.edges) {
        widest = std::max(widest, edges.sideways.x);
    }
    if (widest > 0) {
        deviation.warp += std::min(length, std::abs(rails.back().rise - rails.front().rise)) / 4 *
                          std::min(1.0, widest / (left.x - right.x));
    }
}

/// The angle between two frames. They alone cannot show whole turns of roll, so the change in roll counts too.
double turn_between(const PosedStation& a, const PosedStation& b) {
    const double moved =
        squared_length(b.left - a.left) + squared_length(b.up - a.up) + squared_length(b.forward - a.forward);
    constexpr double moved_by_half_turn = 8;
    const double angle = 2 * std::asin(std::min(1.0, std::sqrt(moved / moved_by_half_turn)));
    return std::max(angle, std::abs(b.roll - a.roll));
}

}  // namespace

// The n that solves sag / n² + warp / n = tolerance, or that keeps to the angle.
double Deviation::parts_needed(const CutOptions& options) const {
    constexpr double margin =
        0.95;  // The deviation is sampled, and on an S-bend its peak is 3% above the nearest sample.
    const double tolerance = options.tolerance * margin;
    const double for_tolerance = (warp / 2 + std::sqrt(warp * warp / 4 + sag * tolerance)) / tolerance;
    return std::max(for_tolerance, turn / radians(options.max_angle));
}

Deviation measure_deviation(const Bend& bend, const TileShape& shape, double stretch, const Gauge& first,
                            const Gauge& last) {
    const auto& [from, start] = first;
    const auto& [to, end] = last;
    const double halfway = std::lerp(from, to, 0.5);
    thread_local std::vector<double> samples;
    samples.assign({std::lerp(from, halfway, 0.5), halfway, std::lerp(halfway, to, 0.5)});
    append_step_distances(bend.line(), from, to, samples);
    bend.append_creases(from, to, samples);
    std::ranges::sort(samples);

    Deviation deviation;
    PosedStation previous = start;
    for (const double distance : samples) {
        const PosedStation inner = bend.station(distance, Approach::leaving);
        deviation.sag = std::max(deviation.sag, sag_at(shape, start, inner, end, (distance - from) / (to - from)));
        deviation.turn += turn_between(previous, inner);
        if (distance == halfway) {
            deviation.warp = warp_between(shape, start, inner, end, stretch);
        }
        previous = inner;
    }
    deviation.turn += turn_between(previous, end);
    if (const Ground* ground = bend.line().footing().ground.get()) {
        add_ground(*ground, shape, start, end, deviation);
    }
    return deviation;
}

double measure_warp(const TileShape& shape, double stretch, const Gauge& first, const Gauge& last) {
    return warp_between(shape, first.station, first.station, last.station, stretch);
}

// A level frame that turns on a slope twists, without bound as the bend tightens. But its arms stay level, so the
// surface is no more warped than the line climbs and the arms tilt or lengthen.
Deviation measure_in_fold(const Bend& bend, const TileShape& shape, const Interval& stretch) {
    const PosedStation start = bend.station(stretch.from, Approach::leaving);
    const PosedStation end = bend.station(stretch.to, Approach::arriving);
    Deviation deviation = measure_deviation(bend, shape, 1, {stretch.from, start}, {stretch.to, end});
    if (bend.line().footing().ground == nullptr && start.up.y >= 0 && end.up.y >= 0) {
        double change = 0;
        for (const Vec2& point : shape.outline) {
            const Vec2 first = point * start.scale + Vec2(start.shift, 0);
            const Vec2 last = point * end.scale + Vec2(end.shift, 0);
            change =
                std::max(change, glm::distance(first, last) + std::abs(end.left.y - start.left.y) * glm::length(first));
        }
        deviation.warp = std::min(deviation.warp, std::abs(end.position.y - start.position.y) / 4 + change / 2);
    }
    return deviation;
}

}  // namespace splinecast
