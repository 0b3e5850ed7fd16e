#include "network/kerb_legs.hpp"

#include "path/curve/fit.hpp"

namespace splinecast {
namespace {

/// A point with the roll and the scale that a road has there, for a kerb that runs as its left edge does.
PathPoint point_beside(const Network& network, const EdgePlace& place) {
    const Station station = laid_station(network.spine(place.road), place.distance, Approach::leaving);
    PathPoint point{.position = station.position,
                    .roll = place.side * degrees(std::atan2(station.left.y, station.up.y))};
    point.scale = station.scale == Vec2(1) ? std::nullopt : std::optional(station.scale);
    return point;
}

Cubic part_of(const Cubic& span, double from, double to) {
    const Cubic head = to < 1 ? span.split(to).first : span;
    return from > 0 ? head.split(from / to).second : head;
}

bool is_listed(const std::vector<double>& distances, double distance) {
    constexpr double rounding = 1e-3;
    const auto next = std::ranges::lower_bound(distances, distance - rounding);
    return next != distances.end() && *next <= distance + rounding;
}

/// The spans of a line over a stretch of it, each with the distance at which it ends.
std::vector<std::pair<Cubic, double>> spans_over(const Curve& curve, double from, double to) {
    constexpr double shortest_span = 1e-4;
    std::vector<std::pair<Cubic, double>> spans;
    CurvePlace start = curve.locate(from);
    double lap_start = from - start.distance;
    for (std::size_t step = start.step;; step = (step + 1) % curve.step_count()) {
        const bool ends_lap = step + 1 == curve.step_count();
        CurvePlace end = curve.step_end(step);
        const bool is_last = lap_start + end.distance >= to - shortest_span || (ends_lap && !curve.closed());
        end = is_last && lap_start + end.distance > to ? curve.locate(to - lap_start, Approach::arriving) : end;
        if (is_last || end.t == 1) {
            if (end.distance - start.distance > shortest_span) {
                spans.emplace_back(part_of(curve.span_at(start), start.t, end.t), lap_start + end.distance);
            }
            start = curve.step_start((step + 1) % curve.step_count());
        }
        if (is_last) {
            return spans;
        }
        lap_start += ends_lap ? curve.length() : 0;
    }
}

KerbLeg leg_along(const Network& network, const Line& edge, EdgePlace place, const Interval& run) {
    const std::vector<double> landmarks = edge.path().landmark_distances();
    KerbLeg leg;
    const auto add_point = [&](const Vec3& position) {
        leg.points.push_back(point_beside(network, {place.road, 1, place.distance}));
        leg.points.back().position = position;
        leg.fitted.push_back(!is_listed(landmarks, edge.path().wrapped(place.distance)));
    };
    place.distance = run.from;
    for (const auto& [span, end] : spans_over(edge.curve(), edge.line_distance(run.from), edge.line_distance(run.to))) {
        if (leg.points.empty()) {
            add_point(span.start);
        }
        const EdgePlace start = place;
        const double on_lap = edge.path_distance(end, Approach::arriving);
        const double lap = edge.path().length();
        place.distance =
            edge.closed() ? on_lap + lap * std::ceil((start.distance - on_lap) / lap - shortest_run) : on_lap;
        leg.points.back().out = span.out;
        leg.spans.push_back({{start, place}});
        add_point(span.end);
        leg.points.back().in = span.in;
        leg.points.back().corner = is_listed(edge.corners(), edge.curve().locate(end).distance);
    }
    return leg;
}

/// In a corner, the roll and the scale go over from one road's to the other's.
PathPoint point_on(const Network& network, const OutlinePoint& edge, const Vec3& position, std::size_t end,
                   double share) {
    PathPoint point = point_beside(network, edge.beside.at(edge.border == Border::corner ? 0 : end));
    if (edge.border == Border::corner) {
        const PathPoint last = point_beside(network, edge.beside[1]);
        point.roll = std::lerp(*point.roll, *last.roll, share);
        if (point.scale || last.scale) {
            point.scale = glm::mix(point.scale.value_or(Vec2(1)), last.scale.value_or(Vec2(1)), share);
        }
    }
    point.position = position;
    return point;
}

/// The leg along an outline's edges from `first` on, for as long as they are kerbs.
KerbLeg leg_from(const Network& network, const Outline& outline, std::size_t first) {
    const auto at = [&](std::size_t step) -> const OutlinePoint& { return outline[(first + step) % outline.size()]; };
    KerbLeg leg;
    std::size_t count = 0;
    for (std::size_t arc_start = 0, arc_end = 0; count < outline.size() && at(count).is_kerb(); ++count) {
        if (count >= arc_end) {
            for (arc_start = count, arc_end = count + 1; arc_end < outline.size() &&
                                                         at(arc_end).border == Border::corner &&
                                                         at(arc_start).border == Border::corner;) {
                ++arc_end;
            }
        }
        const double share = static_cast<double>(count - arc_start) / static_cast<double>(arc_end - arc_start);
        leg.points.push_back(point_on(network, at(count), at(count).position(), 0, share));
        leg.spans.push_back({at(count).beside, true, at(count).border == Border::corner});
    }
    leg.points.push_back(point_on(network, at(count - 1), at(count).position(), 1, 1));
    leg.fitted.assign(leg.points.size(), true);
    leg.is_ring = count == outline.size();
    return leg;
}

/// A chord of a leg. One with no length stands for the tangent of the road that the leg joins.
struct Chord {
    Vec2 way{};
    double slope = 0;
    double length = 0;
    bool is_of_arc = false;

    Chord(const Vec3& step, bool has_length, bool in_arc)
        : way(glm::normalize(in_plan(step))),
          slope(step.y / glm::length(in_plan(step))),
          length(has_length ? glm::length(in_plan(step)) : 0),
          is_of_arc(in_arc) {}
};

/// The tangent of the parabola through two chords, or of the kerb that an arc leaves, one metre long in plan. Nothing
/// if a smooth curve would stray from the chords.
std::optional<Vec3> tangent_between(const Chord& before, const Chord& after) {
    constexpr double sharpest_smoothed = radians(10);
    constexpr double bulge_per_angle = 4.0 / 27;
    const double share = before.length / (before.length + after.length);
    const bool leaves_kerb = before.is_of_arc != after.is_of_arc && before.length * after.length > 0;
    const double off_arc = before.is_of_arc ? 1 : 0;
    const Vec2 way = glm::normalize(glm::mix(before.way, after.way, leaves_kerb ? off_arc : share));
    const double bulge = bulge_per_angle * std::max(glm::distance(way, before.way) * before.length,
                                                    glm::distance(way, after.way) * after.length);
    return glm::distance(before.way, after.way) <= sharpest_smoothed && bulge <= 2 * outline_tolerance
               ? std::optional(at_height(way, std::lerp(before.slope, after.slope, share)))
               : std::nullopt;
}

/// A mesh needs long, straight legs to be mitred round the outside of a corner. Where a kerb has none, the corner
/// becomes a tiny arc, so that the mesh fans round it.
void round_if_crowded(KerbLeg& leg, std::size_t point) {
    constexpr double slightest_rounded = radians(25);
    constexpr double shortest_mitred = 2;
    constexpr double rounding_tangent = 0.03;
    std::vector<PathPoint>& points = leg.points;
    const auto span_from = [&](std::size_t i) {
        return Cubic{points[i].position, *points[i].out, *points[i + 1].in, points[i + 1].position};
    };
    const Cubic before = span_from(point - 1);
    const Cubic after = span_from(point);
    const Vec2 lengths(glm::distance(before.start, before.end), glm::distance(after.start, after.end));
    const double shorter = std::min(lengths.x, lengths.y);
    if (shorter >= shortest_mitred || angle_about(-y_axis, before.tangent(1), after.tangent(0)) < slightest_rounded) {
        return;
    }
    const Vec2 shares = std::min(rounding_tangent, shorter / 3) / lengths;
    const Cubic head = before.split(1 - shares.x).first;
    const Cubic tail = after.split(shares.y).second;
    const Cubic arc = arc_like_span(head.end, head.tangent(1), tail.start, tail.tangent(0));
    const auto index = static_cast<std::ptrdiff_t>(point);
    points.insert(points.begin() + index, PathPoint(points[point]));
    for (std::size_t i = point - 1; const Cubic& span : {head, arc, tail}) {
        points[i].position = span.start;
        points[i].out = span.out;
        points[++i].in = span.in;
    }
    leg.fitted.push_back(true);
    leg.spans.insert(leg.spans.begin() + index,
                     {{leg.spans[point - 1].beside[1], leg.spans[point].beside[0]}, true, true});
}

}  // namespace

void KerbLeg::reverse() {
    std::ranges::reverse(points);
    std::reverse(fitted.begin(), fitted.end());  // NOLINT(modernize-use-ranges): bits are no range that can be swapped.
    std::ranges::reverse(spans);
    for (PathPoint& point : points) {
        std::swap(point.in, point.out);
        point.roll = -*point.roll;
    }
    for (KerbSpan& span : spans) {
        std::swap(span.beside[0], span.beside[1]);
    }
}

std::vector<KerbLeg> legs_of_road(const Network& network, std::size_t road) {
    std::vector<KerbLeg> legs;
    const std::vector<Interval> runs = network.in_junctions(road).complement().runs();
    for (const double side : {1, -1}) {
        const Line edge(network.spine(road), {side});
        for (const Interval& run : edge.length() > 0 ? runs : std::vector<Interval>()) {
            KerbLeg leg = leg_along(network, edge, {road, side}, run);
            leg.mouths = {network.mouth_at({road, run.from}, true), network.mouth_at({road, run.to}, false)};
            if (side < 0) {
                leg.reverse();
                std::swap(leg.mouths[0], leg.mouths[1]);
            }
            if (!leg.spans.empty()) {
                legs.push_back(std::move(leg));
            }
        }
    }
    return legs;
}

std::vector<KerbLeg> legs_of_junction(const Network& network, std::size_t junction) {
    std::vector<KerbLeg> legs;
    const auto mouth_of = [&](const OutlinePoint& edge) {
        return edge.border == Border::mouth ? std::optional(Mouth{junction, edge.end}) : std::nullopt;
    };
    for (const Outline& outline : network.junctions()[junction].outlines) {
        if (std::ranges::all_of(outline, &OutlinePoint::is_kerb)) {
            const auto first = std::ranges::min_element(outline, {}, [](const OutlinePoint& point) {
                return std::tuple(point.border == Border::corner, point.place.x, point.place.y);
            });
            legs.push_back(leg_from(network, outline, static_cast<std::size_t>(first - outline.begin())));
        }
        for (std::size_t i = 0, last = outline.size() - 1; i < outline.size(); last = i++) {
            if (outline[i].is_kerb() && !outline[last].is_kerb()) {
                KerbLeg& leg = legs.emplace_back(leg_from(network, outline, i));
                leg.mouths = {mouth_of(outline[last]), mouth_of(outline[(i + leg.spans.size()) % outline.size()])};
            }
        }
    }
    return legs;
}

void smooth_leg(KerbLeg& leg, const KerbLeg* before, const KerbLeg* after) {
    std::vector<PathPoint>& points = leg.points;
    std::vector<std::optional<Chord>> chords(points.size() + 1);  // Point i is between chords i and i + 1.
    if (before != nullptr) {
        const PathPoint& end = before->points.back();
        points.front().position = end.position;
        chords.front() = {*end.in == Vec3(0) ? end.position - before->points.rbegin()[1].position : -*end.in, false,
                          false};
    }
    if (after != nullptr) {
        const PathPoint& start = after->points.front();
        points.back().position = start.position;
        chords.back() = {*start.out == Vec3(0) ? after->points[1].position - start.position : *start.out, false, false};
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
        chords[i] = {points[i].position - points[i - 1].position, true, leg.spans[i - 1].is_in_corner};
    }
    if (leg.is_ring) {
        chords.front() = chords[points.size() - 1];
        chords.back() = chords[1];
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::optional<Vec3> tangent =
            chords[i] && chords[i + 1] ? tangent_between(*chords[i], *chords[i + 1]) : std::nullopt;
        const auto handle = [&](const std::optional<Chord>& chord) {
            return chord && chord->length > 0
                       ? tangent.value_or(at_height(chord->way, chord->slope)) * (chord->length / 3)
                       : Vec3(0);
        };
        points[i].in = -handle(chords[i]);
        points[i].out = handle(chords[i + 1]);
    }
    for (std::size_t point = points.size() - 2; point > 0; --point) {
        round_if_crowded(leg, point);
    }
}

}  // namespace splinecast
