#include "path/offset/line.hpp"

#include "core/distinct.hpp"

namespace splinecast {

Line::Line(Spine spine, const Offset& offset) : spine_(std::move(spine)), offset_(offset) {
    if (offset.by != Vec2(0) || offset.varying || (offset.side != 0 && laid().width_at(0))) {
        beside_ = std::make_shared<const OffsetCurve>(trace());
    }
    marks_ = std::make_shared<const Marks>(beside_ ? find_marks() : Marks{});
}

Line::Line(Spine spine, const Line& plan, const std::function<double(double)>& raised, Footing footing)
    : spine_(std::move(spine)), offset_(plan.offset_), footing_(std::move(footing)) {
    Marks marks{.crowded = plan.crowded()};
    for (const Interval& bridge : plan.bridges()) {
        marks.bridges.push_back({raised(bridge.from), raised(bridge.to)});
    }
    marks_ = std::make_shared<const Marks>(std::move(marks));
}

/// Terrain makes no corners, so on it only a turn in plan counts.
std::vector<double> Line::sharp_kinks() const {
    std::vector<double> kinks = curve().kinks_over(path().corner_angle());
    std::erase_if(kinks, [&](double kink) {
        const auto heading = [&](Approach approach) {
            return perpendicular_to(y_axis, curve().tangent(curve().locate(kink, approach)));
        };
        return spine_.map &&
               angle_between(heading(Approach::arriving), heading(Approach::leaving)) <= path().corner_angle();
    });
    return kinks;
}

/// The line's own sharp kinks, and any corner of the path that none of those kinks stands for.
std::vector<double> Line::find_corners() const {
    constexpr double same_corner = 0.01;
    std::vector<double> corners = sharp_kinks();
    std::vector<Interval> covered;
    covered.reserve(corners.size());
    for (const double corner : corners) {
        covered.push_back(
            {path_distance(corner, Approach::arriving) - same_corner, path_distance(corner) + same_corner});
    }
    const bool covers_start =
        closed() && !covered.empty() && (corners.front() == 0 || covered.back().to >= path().length());
    for (const double corner : path().corners()) {
        const auto next = std::ranges::lower_bound(covered, corner, {}, &Interval::to);
        const double distance = line_distance(corner);
        const bool is_covered = (next != covered.end() && next->from <= corner) || (covers_start && corner == 0);
        if (!is_covered && distance < length() && (closed() || distance > 0)) {
            corners.push_back(distance);
        }
    }
    sort_distinct(corners);
    return corners;
}

Line::Marks Line::find_marks() const {
    Marks marks{length() > 0 ? find_corners() : std::vector<double>(), beside_->crowded};
    for (Interval& run : marks.crowded) {
        if (spine_.map) {
            run = {spine_.map->back(laid().curve().locate(run.from).distance, Approach::leaving).distance,
                   spine_.map->back(laid().curve().locate(run.to, Approach::arriving).distance, Approach::arriving)
                       .distance};
        }
    }
    for (std::size_t i = 0; i < beside_->sources.size(); ++i) {
        if (beside_->sources[i].is_bridge) {
            marks.bridges.push_back({curve().knot_distances()[i], curve().knot_distances()[i + 1]});
        }
    }
    return marks;
}

Line::Beside Line::beside(const CurvePlace& place, Approach approach) const {
    const std::vector<double>& knots = curve().knot_distances();
    const auto next = approach == Approach::leaving
                          ? std::upper_bound(knots.begin() + 1, knots.end() - 1, place.distance)
                          : std::lower_bound(knots.begin() + 1, knots.end() - 1, place.distance);
    const auto span = static_cast<std::size_t>(next - knots.begin() - 1);
    const OffsetCurve::Source& source = beside_->sources[span];
    const double length = knots[span + 1] - knots[span];
    if (source.from == source.to || length == 0) {
        return {source.from, 0, source.approach, span};
    }
    const double distance = std::lerp(source.from, source.to, (place.distance - knots[span]) / length);
    return {distance, (source.to - source.from) / length,
            distance == source.from ? Approach::leaving : Approach::arriving, span};
}

Station Line::at(double distance, Approach approach) const {
    if (!beside_) {
        return laid().at(distance, approach);
    }
    const CurvePlace place = curve().locate(distance, approach);
    const Beside source = beside(place, approach);
    const double laps = closed() ? std::round((distance - place.distance) / length()) : 0;
    const Station on_path = laid().at(source.distance + laps * laid().length(), source.approach);
    const Cubic& span = curve().span_at(place);
    Station station{.position = span.position(place.t),
                    .forward = span.tangent(place.t),
                    .curvature = span.curvature(place.t),
                    .roll = on_path.roll,
                    .scale = on_path.scale,
                    .scale_rate = on_path.scale_rate * source.rate};
    const Vec3 left = glm::cross(on_path.up, station.forward);
    constexpr double least_sine = 1e-6;
    const double sine = std::max(least_sine, glm::length(left));
    station.left = glm::normalize(sine > least_sine ? left : perpendicular_to(station.forward, on_path.left));
    station.up = glm::cross(station.forward, station.left);
    const Vec3 up_rate =
        (on_path.left * on_path.twist + on_path.forward * glm::dot(on_path.curvature, on_path.up)) * -source.rate;
    station.twist =
        glm::dot(glm::cross(up_rate, station.forward) + glm::cross(on_path.up, station.curvature), station.up) / sine;
    return closed() ? station : gone_straight_on(station, distance - std::clamp(distance, 0.0, length()));
}

std::optional<Width> Line::width_at(double distance) const {
    const Beside source = beside_ ? beside(curve().locate(distance), Approach::leaving) : Beside{distance};
    std::optional<Width> width = laid().width_with_rate(source.distance);
    if (width) {
        width->rate *= source.rate;
    }
    return width;
}

double Line::lift_at(double distance) const {
    return offset_.varying ? footing_.lift + offset_.varying->up.at(path_distance(distance)).value : footing_.lift;
}

SourcePlace Line::path_place(double distance, Approach approach) const {
    const SourcePlace on_spine = laid_place(distance, approach);
    const SourcePlace on_path =
        spine_.map ? spine_.map->back(on_spine.distance, approach) : SourcePlace{on_spine.distance};
    return {on_path.distance, on_path.rate * on_spine.rate};
}

double Line::line_distance(double on_path) const {
    return beside_laid(spine_.map ? spine_.map->forth(on_path) : on_path);
}

// Within a span, distances on the line and on the spine are only nearly in proportion, so this function and its
// inverse, `beside_laid`, each end with a step of Newton's method.
SourcePlace Line::laid_place(double distance, Approach approach) const {
    const CurvePlace place = curve().locate(distance, approach);
    if (!beside_) {
        return {place.distance};
    }
    const Beside source = beside(place, approach);
    const OffsetCurve::Source& range = beside_->sources[source.span];
    if (source.distance == range.from || source.distance == range.to) {
        return {source.distance, source.rate};
    }
    const TracePoint near = trace().at(source.distance, source.approach);
    const double speed = squared_length(near.velocity);
    const double change = speed > 0 ? glm::dot(curve().position(place) - near.position, near.velocity) / speed : 0;
    return {std::clamp(source.distance + change, range.from, range.to), source.rate};
}

double Line::beside_laid(double on_path) const {
    if (!beside_) {
        return on_path;
    }
    const double laps = closed() ? std::floor(on_path / laid().length()) : 0;
    on_path -= laps * laid().length();
    const std::vector<OffsetCurve::Source>& sources = beside_->sources;
    const std::vector<double>& knots = curve().knot_distances();
    // The middle of a corner is where the legs that arrive at it give way to those that leave it.
    const auto next = std::ranges::partition_point(sources, [&](const OffsetCurve::Source& source) {
        return source.to < on_path ||
               (source.to == on_path && (source.from < on_path || source.approach == Approach::arriving));
    });
    const auto span = static_cast<std::size_t>(next - sources.begin());
    if (next == sources.end() || next->from >= on_path) {
        return knots[span] + laps * length();
    }
    const double guess = std::lerp(knots[span], knots[span + 1], (on_path - next->from) / (next->to - next->from));
    const CurvePlace place = curve().locate(guess);
    const double change = glm::dot(trace().at(on_path).position - curve().position(place), curve().tangent(place));
    return std::clamp(guess + change, knots[span], knots[span + 1]) + laps * length();
}

void append_step_distances(const Line& line, double from, double to, std::vector<double>& distances) {
    const std::vector<double>& steps = line.curve().step_distances();
    const auto end = steps.end() - (line.closed() ? 1 : 0);  // A lap's end is the next one's start.
    const auto append_lap = [&](double lap_start) {
        for (auto step = std::ranges::upper_bound(steps, from - lap_start); step < end && lap_start + *step < to;
             ++step) {
            if (lap_start + *step > from) {
                distances.push_back(lap_start + *step);
            }
        }
    };
    // A tile could go round a small ring any number of times, but three laps show all that there is to see.
    const int laps = line.closed() ? 3 : 1;
    const double first_lap = line.closed() ? std::floor(from / line.length()) : 0;
    for (int lap = 0; lap < laps && (lap == 0 || (first_lap + lap) * line.length() < to); ++lap) {
        append_lap((first_lap + lap) * line.length());
    }
}

Interval on_path(const Line& line, const Interval& run) {
    return {line.path_distance(run.from), line.path_distance(run.to, Approach::arriving), run.ring};
}

}  // namespace splinecast
