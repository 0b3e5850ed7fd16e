#include "path/spline.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

Curve curve_through(const Knots& knots, const std::string& file) {
    const std::vector<PathPoint>& points = knots.points;
    std::vector<Cubic> spans;
    spans.reserve(points.size());
    for (std::size_t i = 0; i + (knots.closed ? 0 : 1) < points.size(); ++i) {
        const PathPoint& next = points[(i + 1) % points.size()];
        spans.push_back(
            {points[i].position, points[i].out.value_or(Vec3(0)), next.in.value_or(Vec3(0)), next.position});
    }
    Curve curve(spans, knots.closed);
    if (curve.length() <= 0) {
        throw Error({file}, "the path has no length; give at least two points in different places");
    }
    return curve;
}

std::vector<UpKey> up_keys(const Knots& knots, const Curve& curve, const std::string& file) {
    constexpr double least_sine = 1e-6;
    std::vector<UpKey> keys;
    for (std::size_t i = 0; i < knots.points.size(); ++i) {
        if (const std::optional<Vec3>& up = knots.points[i].up) {
            const double distance = curve.knot_distances()[i];
            if (glm::length(glm::cross(curve.tangent(curve.locate(distance)), unit_or(*up, Vec3(0)))) < least_sine) {
                const Vec3& at = knots.points[i].position;
                throw Error({file, 0, "up"},
                            fmt::format("[{}, {}, {}] at the point [{}, {}, {}] is zero or lies along the path; give a "
                                        "direction across the path",
                                        up->x, up->y, up->z, at.x, at.y, at.z));
            }
            keys.push_back({distance, *up});
        }
    }
    return keys;
}

/// The number of degrees in whole turns that is nearest to `angle`.
double whole_turns(double angle) {
    return angle - std::remainder(angle, full_turn_degrees);
}

}  // namespace

Spline::Spline(const Knots& knots, FrameMode mode, const PathOptions& options, const std::string& file)
    : curve_(curve_through(knots, file)),
      frames_(curve_, mode, up_keys(knots, curve_, file)),
      scale_(pair_channels(knots, &PathPoint::scale, Vec2(1))),
      width_(pair_channels(knots, &PathPoint::width, std::nullopt)) {
    set_roll(knots, options.roll);
    find_corners(knots, radians(options.corner_angle));
}

void Spline::set_roll(const Knots& knots, double added) {
    std::vector<Channel::Key> keys;
    double roll = 0;
    for (std::size_t i = 0; i < knots.points.size(); ++i) {
        roll = knots.points[i].roll.value_or(whole_turns(roll));
        keys.push_back({curve_.knot_distances()[i], radians(roll + added)});
    }
    if (closed()) {
        roll_per_lap_ = radians(whole_turns(knots.closing_roll.value_or(roll) - knots.points[0].roll.value_or(0)));
    }
    roll_ = closed() ? Channel::periodic(std::move(keys), length(), roll_per_lap_) : Channel(keys);
}

/// A point without the member takes `fallback`, or with none is passed over.
std::optional<Spline::ChannelPair> Spline::pair_channels(const Knots& knots, std::optional<Vec2> PathPoint::*member,
                                                         std::optional<Vec2> fallback) const {
    if (std::ranges::none_of(knots.points, [&](const PathPoint& point) { return (point.*member).has_value(); })) {
        return std::nullopt;
    }
    const auto channel = [&](int component) {
        std::vector<Channel::Key> keys;
        for (std::size_t i = 0; i < knots.points.size(); ++i) {
            if (const std::optional<Vec2> value = knots.points[i].*member ? knots.points[i].*member : fallback) {
                keys.push_back({curve_.knot_distances()[i], (*value)[component]});
            }
        }
        return closed() ? Channel::periodic(std::move(keys), length()) : Channel(keys);
    };
    return ChannelPair{channel(0), channel(1)};
}

void Spline::find_corners(const Knots& knots, double corner_angle) {
    constexpr double rounding = 1e-9;  // A kink of exactly the corner angle is not more than it.
    for (const Kink& kink : curve_.kinks()) {
        if (kink.angle > corner_angle + rounding) {
            corners_.push_back(kink.distance);
        }
    }
    for (std::size_t i = 0; i < knots.points.size(); ++i) {
        const double distance = curve_.knot_distances()[i];
        if (knots.points[i].corner && distance < length() && (closed() || distance > 0)) {
            corners_.push_back(distance);
        }
    }
    std::ranges::sort(corners_);
    corners_.erase(std::unique(corners_.begin(), corners_.end()), corners_.end());
}

Station Spline::at(double distance, Approach approach) const {
    const CurvePlace place = curve_.locate(distance, approach);
    const Cubic& span = curve_.span_at(place);
    Station station{
        .position = span.position(place.t), .forward = span.tangent(place.t), .curvature = span.curvature(place.t)};

    const Orientation orientation = frames_.at(curve_, place, station.forward, station.curvature);
    const Channel::Sample roll = roll_.at(place.distance);
    station.left = turned_about(station.forward, orientation.left, roll.value);
    station.up = glm::cross(station.forward, station.left);
    station.twist = orientation.twist + roll.rate;
    station.roll = roll.value + roll_per_lap_ * (distance - place.distance) / length();
    if (scale_) {
        const Channel::Sample across = scale_->first.at(place.distance);
        const Channel::Sample up = scale_->second.at(place.distance);
        station.scale = {across.value, up.value};
        station.scale_rate = {across.rate, up.rate};
    }
    if (!closed() && (distance < 0 || distance > length())) {
        station.position += station.forward * (distance - place.distance);
        station.curvature = Vec3(0);
        station.twist = 0;
    }
    return station;
}

std::optional<Vec2> Spline::width_at(double distance) const {
    if (!width_) {
        return std::nullopt;
    }
    return Vec2(width_->first.at(wrapped(distance)).value, width_->second.at(wrapped(distance)).value);
}

double Spline::wrapped(double distance) const {
    return closed() ? distance - std::floor(distance / length()) * length() : distance;
}

}  // namespace splinecast
