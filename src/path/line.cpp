#include "path/line.hpp"

namespace splinecast {

Line::Line(Path path, const Offset& offset) : path_(std::move(path)), offset_(offset) {
    if (offset.by != Vec2(0) || (offset.side != 0 && path_.spline().width_at(0))) {
        beside_ = std::make_shared<const OffsetCurve>(OffsetTrace(path_.spline(), offset));
        corners_ = std::make_shared<const std::vector<double>>(length() > 0 ? find_corners() : std::vector<double>());
    }
}

/// Its own sharp kinks, and any corner of the path that none of those stands for.
std::vector<double> Line::find_corners() const {
    constexpr double same_corner = 0.01;
    std::vector<double> corners = curve().kinks_over(path().corner_angle());
    std::vector<Run> covered;
    covered.reserve(corners.size());
    for (const double corner : corners) {
        covered.push_back(
            {path_distance(corner, Approach::arriving) - same_corner, path_distance(corner) + same_corner});
    }
    const bool covers_start =
        closed() && !covered.empty() && (corners.front() == 0 || covered.back().to >= path().length());
    for (const double corner : path().corners()) {
        const auto next = std::ranges::lower_bound(covered, corner, {}, &Run::to);
        const double distance = line_distance(corner);
        const bool is_covered = (next != covered.end() && next->from <= corner) || (covers_start && corner == 0);
        if (!is_covered && distance < length() && (closed() || distance > 0)) {
            corners.push_back(distance);
        }
    }
    std::ranges::sort(corners);
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    return corners;
}

std::vector<Run> Line::bridges() const {
    std::vector<Run> bridges;
    for (std::size_t i = 0; beside_ && i < beside_->sources.size(); ++i) {
        if (beside_->sources[i].is_bridge) {
            bridges.push_back({curve().knot_distances()[i], curve().knot_distances()[i + 1]});
        }
    }
    return bridges;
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
        return path().at(distance, approach);
    }
    const CurvePlace place = curve().locate(distance, approach);
    const Beside source = beside(place, approach);
    const double laps = closed() ? std::round((distance - place.distance) / length()) : 0;
    const Station on_path = path().at(source.distance + laps * path().length(), source.approach);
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
    station.left = glm::normalize(sine > least_sine ? left : square_to(station.forward, on_path.left));
    station.up = glm::cross(station.forward, station.left);
    const Vec3 up_rate =
        (on_path.left * on_path.twist + on_path.forward * glm::dot(on_path.curvature, on_path.up)) * -source.rate;
    station.twist =
        glm::dot(glm::cross(up_rate, station.forward) + glm::cross(on_path.up, station.curvature), station.up) / sine;
    return closed() ? station : gone_straight_on(station, distance - std::clamp(distance, 0.0, length()));
}

std::optional<Width> Line::width_at(double distance) const {
    const Beside source = beside_ ? beside(curve().locate(distance), Approach::leaving) : Beside{distance};
    std::optional<Width> width = path().width_with_rate(source.distance);
    if (width) {
        width->rate *= source.rate;
    }
    return width;
}

// Within a span the two distances are only nearly in proportion, so each of these ends with a step of Newton's method.
double Line::path_distance(double distance, Approach approach) const {
    const CurvePlace place = curve().locate(distance, approach);
    if (!beside_) {
        return place.distance;
    }
    const Beside source = beside(place, approach);
    const OffsetCurve::Source& range = beside_->sources[source.span];
    if (source.distance == range.from || source.distance == range.to) {
        return source.distance;
    }
    const TracePoint near = OffsetTrace(path(), offset_).at(source.distance, source.approach);
    const double speed = squared_length(near.velocity);
    return std::clamp(
        source.distance + (speed > 0 ? glm::dot(curve().position(place) - near.position, near.velocity) / speed : 0),
        range.from, range.to);
}

double Line::line_distance(double on_path) const {
    if (!beside_) {
        return on_path;
    }
    const double laps = closed() ? std::floor(on_path / path().length()) : 0;
    on_path -= laps * path().length();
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
    const double change =
        glm::dot(OffsetTrace(path(), offset_).at(on_path).position - curve().position(place), curve().tangent(place));
    return std::clamp(guess + change, knots[span], knots[span + 1]) + laps * length();
}

}  // namespace splinecast
