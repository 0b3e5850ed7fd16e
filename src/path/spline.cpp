#include "path/spline.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "path/banking.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

Spline::Spline(const Knots& knots, FrameMode mode, const PathOptions& options, const std::string& file)
    : curve_(curve_through(knots, file)),
      frames_(curve_, mode, up_keys(knots, curve_, file)),
      scale_(pair_channels(knots, &PathPoint::scale, Vec2(1))),
      width_(pair_channels(knots, &PathPoint::width, std::nullopt)),
      corner_angle_(radians(options.corner_angle)) {
    set_roll(knots, options.roll);
    if (options.bank_speed > 0) {
        bank_ = banking(curve_, frames_, options.bank_speed);
    }
    has_up_keys_ = std::ranges::any_of(knots.points, [](const PathPoint& point) { return point.up.has_value(); });
    find_corners(knots);
}

void Spline::set_roll(const Knots& knots, double added) {
    const std::vector<double> rolls = rolls_of(knots.points);
    std::vector<Channel::Key> keys;
    keys.reserve(rolls.size());
    for (std::size_t i = 0; i < rolls.size(); ++i) {
        keys.push_back({curve_.knot_distances()[i], radians(rolls[i] + added)});
    }
    if (closed()) {
        roll_per_lap_ = radians(whole_turns(knots.closing_roll.value_or(rolls.back()) - rolls.front()));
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

void Spline::find_corners(const Knots& knots) {
    corners_ = curve_.kinks_over(corner_angle_);
    for (std::size_t i = 0; i < knots.points.size(); ++i) {
        const double distance = curve_.knot_distances()[i];
        if (knots.points[i].corner && distance < length() && (closed() || distance > 0)) {
            corners_.push_back(distance);
        }
    }
    std::ranges::sort(corners_);
    corners_.erase(std::unique(corners_.begin(), corners_.end()), corners_.end());
}

Channel::Sample Spline::roll_at(double distance) const {
    const Channel::Sample roll = roll_.at(distance);
    const Channel::Sample bank = bank_ ? bank_->at(distance) : Channel::Sample{};
    return {roll.value + bank.value, roll.rate + bank.rate};
}

PathPoint Spline::keys_at(double distance) const {
    const Station station = at(distance);
    PathPoint point{.position = station.position, .width = width_at(distance)};
    if (station.roll != 0) {
        point.roll = degrees(station.roll);
    }
    if (scale_) {
        point.scale = station.scale;
    }
    if (has_up_keys_) {
        point.up = turned_about(station.forward, station.up, -station.roll);
    }
    return point;
}

Station Spline::at(double distance, Approach approach) const {
    const CurvePlace place = curve_.locate(distance, approach);
    const Cubic& span = curve_.span_at(place);
    Station station{
        .position = span.position(place.t), .forward = span.tangent(place.t), .curvature = span.curvature(place.t)};

    const Orientation orientation = frames_.at(curve_, place, station.forward, station.curvature);
    const Channel::Sample roll = roll_at(place.distance);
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
    return closed() ? station : gone_straight_on(station, distance - std::clamp(distance, 0.0, length()));
}

Station gone_straight_on(Station station, double distance) {
    if (distance != 0) {
        station.position += station.forward * distance;
        station.curvature = Vec3(0);
        station.twist = 0;
    }
    return station;
}

std::optional<Width> Spline::width_with_rate(double distance) const {
    if (!width_) {
        return std::nullopt;
    }
    const Channel::Sample left = width_->first.at(wrapped(distance));
    const Channel::Sample right = width_->second.at(wrapped(distance));
    return Width{{left.value, right.value}, {left.rate, right.rate}};
}

std::optional<Vec2> Spline::width_at(double distance) const {
    const std::optional<Width> width = width_with_rate(distance);
    return width ? std::optional(width->value) : std::nullopt;
}

double Spline::wrapped(double distance) const {
    return closed() ? distance - std::floor(distance / length()) * length() : distance;
}

}  // namespace splinecast
