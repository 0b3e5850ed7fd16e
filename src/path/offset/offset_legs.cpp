#include "path/offset/offset_legs.hpp"

namespace splinecast {
namespace {

/// A leg's chord stands for it while crossings are looked for, so it sags by no more than this fraction of its length.
constexpr double most_sag = 0.02;
constexpr double most_roll = radians(15);

/// How many times a step is halved to find where the line turns back, and the most that it is halved for any reason.
constexpr int cusp_depth = 5;
constexpr int deepest_leg = 16;

Vec3 turn_between(const Vec3& from, const Vec3& to) {
    return unit_or(glm::cross(from, to), Vec3(0)) * angle_between(from, to);
}

struct LegEnd {
    double distance;
    Station station;
    TracePoint point;

    LegEnd(const OffsetTrace& trace, double at, Approach approach)
        : distance(at), station(trace.path().at(at, approach)), point(trace.beside(station, at, approach)) {}

    [[nodiscard]] bool advances() const { return glm::dot(point.velocity, station.forward) > 0; }

    /// The line's own direction, or the path's if a bend has all but stopped the line.
    [[nodiscard]] Vec3 heading() const {
        const Vec3 own = unit_or(point.velocity, Vec3(0));
        return glm::dot(own, station.forward) > 0.5 ? own : station.forward;
    }
};

void add_following(const OffsetTrace& trace, const LegEnd& start, const LegEnd& end, int depth,
                   std::vector<Leg>& legs) {
    const LegEnd middle(trace, (start.distance + end.distance) / 2, Approach::leaving);
    const Vec3 chord = end.point.position - start.point.position;
    const bool advances =
        start.advances() && middle.advances() && end.advances() && glm::dot(chord, middle.station.forward) > 0;
    const bool retreats = !start.advances() && !middle.advances() && !end.advances();
    const double sag =
        glm::length(perpendicular_to(unit_or(chord, Vec3(0)), middle.point.position - start.point.position));
    const bool is_rough = sag > most_sag * glm::length(chord) + slightest_offset_gap ||
                          std::abs(end.station.roll - start.station.roll) > most_roll;
    if ((is_rough && depth < deepest_leg) || (!advances && !retreats && depth < cusp_depth)) {
        add_following(trace, start, middle, depth + 1, legs);
        add_following(trace, middle, end, depth + 1, legs);
        return;
    }
    legs.push_back({.kind = advances ? Leg::Kind::follows : Leg::Kind::backward,
                    .from = start.distance,
                    .to = end.distance,
                    .start = start.point.position,
                    .end = end.point.position,
                    .turn = turn_between(start.station.forward, end.station.forward)});
}

/// Joins the legs on the inside of a kink. On a slope, one leg of a raised line may stop short of the other. It is then
/// extended, so that the two cross.
void add_inner_join(const LegEnd& before, const LegEnd& after, const Vec3& turn, std::vector<Leg>& legs) {
    Vec3 start = before.point.position;
    Vec3 end = after.point.position;
    const Vec2 crossing =
        crossing_of({start, before.heading()}, {end, after.heading()}, trimming_axis(turn)).value_or(Vec2(0));
    const double gap = glm::distance(start, end);
    const auto is_short = [=](double by) { return by > slightest_offset_gap && by < 2 * gap; };
    if (is_short(crossing.x)) {
        legs.push_back({Leg::Kind::straight, before.distance, before.distance, start,
                        start + before.heading() * (2 * crossing.x), Approach::arriving});
        start = legs.back().end;
    }
    end += after.heading() * (is_short(-crossing.y) ? 2 * crossing.y : 0);
    legs.push_back({Leg::Kind::backward, before.distance, before.distance, start, end, Approach::arriving, turn});
    if (is_short(-crossing.y)) {
        legs.push_back({Leg::Kind::straight, after.distance, after.distance, end, after.point.position});
    }
}

void add_join(const LegEnd& before, const LegEnd& after, std::vector<Leg>& legs) {
    const Vec3& start = before.point.position;
    const Vec3& end = after.point.position;
    const double gap = glm::distance(start, end);
    if (gap <= slightest_offset_gap) {
        return;
    }
    constexpr double rounding = 1e-9;
    const Vec3 turn = turn_between(before.station.forward, after.station.forward);
    const Vec3 bisector = before.heading() + after.heading();
    const double advance = glm::dot(end - start, bisector);
    if (advance < -rounding * gap) {
        add_inner_join(before, after, turn, legs);
        return;
    }
    // A bevel is set out as far from the corner as the sides are, so that it does not cut across the path's tip.
    const double angle = angle_between(before.heading(), after.heading());
    const double reach = angle > sharpest_mitre ? gap / (2 * std::sin(angle / 2)) * std::tan(angle / 4)
                                                : advance / squared_length(bisector);
    if (reach <= slightest_offset_gap / 2) {
        return;
    }
    const Vec3 first_tip = start + before.heading() * reach;
    const Vec3 second_tip = end - after.heading() * reach;
    legs.push_back({Leg::Kind::straight, before.distance, before.distance, start, first_tip, Approach::arriving, turn});
    if (angle > sharpest_mitre) {
        legs.push_back(
            {Leg::Kind::straight, before.distance, before.distance, first_tip, second_tip, Approach::arriving});
    }
    legs.push_back({Leg::Kind::straight, after.distance, after.distance, second_tip, end});
}

}  // namespace

TracePoint OffsetTrace::beside(Station station, double distance, Approach approach) const {
    if (offset_->level) {
        station.left = level_left(station.forward);
        station.twist = 0;
    }
    Vec2 by = offset_->by;
    Vec2 rate(0);
    if (offset_->varying) {
        const double on_lap = path_->curve().locate(distance, approach).distance;
        const SourcePlace given = map_ != nullptr ? map_->back(on_lap, approach) : SourcePlace{on_lap};
        const Vec2 kept(1, offset_->stays_in_plan ? 0 : 1);
        by = offset_->at(given.distance) * kept;
        rate = offset_->rate_at(given.distance) * kept * given.rate;
    }
    if (const double side = offset_->side; side != 0) {
        const Width width = path_->width_with_rate(distance).value_or(Width{});
        const int edge = side > 0 ? 0 : 1;
        by.x = side * (width.value[edge] + by.x);
        rate.x = side * (width.rate[edge] + rate.x);
    }
    const Vec3 arm = station.left * by.x + station.up * by.y;
    return {station.position + arm, station.forward * (1 - glm::dot(station.curvature, arm)) +
                                        glm::cross(station.forward, arm) * station.twist + station.left * rate.x +
                                        station.up * rate.y};
}

std::vector<double> OffsetTrace::steps() const {
    const std::vector<double>& own = path_->curve().step_distances();
    std::vector<double> added;
    for (std::size_t i = 0; offset_->varying && i < offset_->varying->stops.size(); ++i) {
        // An ease is an S, whose middle lies on its chord, so each is split there too.
        const std::vector<double>& stops = offset_->varying->stops;
        for (const double stop : {(stops[i] + stops[i - std::min<std::size_t>(i, 1)]) / 2, stops[i]}) {
            const double distance = map_ != nullptr ? map_->forth(stop) : stop;
            const auto next = std::ranges::lower_bound(own, distance - slightest_offset_gap);
            if (next != own.end() && *next > distance + slightest_offset_gap &&
                (added.empty() || added.back() < distance)) {
                added.push_back(distance);
            }
        }
    }
    std::vector<double> all;
    std::ranges::merge(own, added, std::back_inserter(all));
    return all;
}

TracePoint Leg::at(const OffsetTrace& trace, double share) const {
    if (kind != Kind::follows) {
        return {start + (end - start) * share, end - start};
    }
    const TracePoint point = trace.at(std::lerp(from, to, share), share == 0 ? Approach::leaving : Approach::arriving);
    return {point.position, point.velocity * (to - from)};
}

Leg Leg::part(const OffsetTrace& trace, double first, double last) const {
    return {kind,
            std::lerp(from, to, first),
            std::lerp(from, to, last),
            first == 0 ? start : at(trace, first).position,
            last == 1 ? end : at(trace, last).position,
            approach,
            turn * (last - first)};
}

std::optional<Vec2> crossing_of(const TracePoint& first, const TracePoint& second, const Vec3& axis) {
    const double area = glm::dot(glm::cross(first.velocity, second.velocity), axis);
    const Vec3 apart = second.position - first.position;
    if (!(area > 0)) {
        return std::nullopt;
    }
    return Vec2(glm::dot(glm::cross(apart, second.velocity), axis), glm::dot(glm::cross(apart, first.velocity), axis)) /
           area;
}

Vec3 trimming_axis(const Vec3& turn) {
    const Vec3 axis = unit_or(turn, y_axis);
    return std::abs(axis.y) > 0.5 ? y_axis * std::copysign(1.0, axis.y) : axis;
}

void start_at_zero(std::vector<Leg>& legs) {
    std::ranges::rotate(legs, std::ranges::is_sorted_until(legs, {}, &Leg::from));
}

std::vector<Leg> offset_legs(const OffsetTrace& trace) {
    const std::vector<double> steps = trace.steps();
    std::vector<Leg> legs;
    LegEnd start(trace, 0, Approach::leaving);
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        const LegEnd end(trace, steps[i + 1], Approach::arriving);
        if (steps[i + 1] > steps[i]) {
            add_following(trace, start, end, 0, legs);
        }
        if (const bool is_last = i + 2 == steps.size(); !is_last || trace.path().closed()) {
            start = {trace, is_last ? 0 : steps[i + 1], Approach::leaving};
            add_join(end, start, legs);
        }
    }
    start_at_zero(legs);
    return legs;
}

}  // namespace splinecast
