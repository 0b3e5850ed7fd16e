#include "path/spline/spline.hpp"

#include <algorithm>
#include <span>

#include "core/distinct.hpp"
#include "core/words.hpp"
#include "path/frames/banking.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

Spline::Spline(const Knots& knots, FrameMode mode, const PathOptions& options, const std::string& file,
               std::string name, std::vector<PathPart> parts)
    : name_(std::move(name)),
      parts_(std::move(parts)),
      curve_(std::make_shared<const Curve>(curve_through(knots, file))),
      options_(options),
      mode_(mode),
      up_keys_(up_keys(knots, curve(), file)),
      frames_(curve(), mode, up_keys_),
      scale_(pair_channels(knots, &PathPoint::scale, Vec2(1))),
      width_(pair_channels(knots, &PathPoint::width, std::nullopt)),
      landmarks_(knots.landmarks ? knots.landmarks : std::make_shared<const Landmarks>(knots, curve())) {
    if (!width_ && options.width) {
        width_ = {Channel(options.width->x), Channel(options.width->y)};
    }
    if (parts_.size() == 1 && parts_.front().identity == Digest()) {
        parts_.front().identity = identity();
    }
    set_roll(knots, options.roll);
    set_bank();
    find_corners(knots);
    keys_vary_ = scale_ || !roll_.is_constant();
}

Spline::Spline(const Path& source, std::shared_ptr<const Curve> curve, DistanceMap map, std::vector<double> corners)
    : name_(source.spline().name_),
      parts_(source.spline().parts_),
      curve_(std::move(curve)),
      options_(source.spline().options_),
      mode_(
          options_.frame.value_or(source.spline().mode_ == FrameMode::level ? FrameMode::road : source.spline().mode_)),
      up_keys_(source.spline().moved_up_keys(map)),
      frames_(*curve_, mode_, up_keys_),
      source_({source, std::move(map)}),
      keys_vary_(source.spline().keys_vary_),
      roll_per_lap_(source.spline().roll_per_lap_),
      corners_(std::move(corners)),
      landmarks_(source.spline().landmarks_) {
    for (PathPart& part : std::span(parts_).subspan(1)) {
        part.from = source_->map.forth(part.from);
    }
    set_bank();
}

const PathPart& Spline::part_at(double distance) const {
    return *(std::ranges::upper_bound(parts_.begin() + 1, parts_.end(), wrapped(distance), {}, &PathPart::from) - 1);
}

std::vector<UpKey> Spline::moved_up_keys(const DistanceMap& map) const {
    std::vector<UpKey> keys = up_keys_;
    for (UpKey& key : keys) {
        key.distance = map.forth(key.distance);
    }
    return keys;
}

void Spline::set_bank() {
    if (options_.bank_speed > 0) {
        bank_ = banking(curve(), frames_, options_.bank_speed);
    }
}

void Spline::set_roll(const Knots& knots, double added) {
    const std::vector<double> rolls = rolls_of(knots.points);
    std::vector<Channel::Key> keys;
    keys.reserve(rolls.size());
    for (std::size_t i = 0; i < rolls.size(); ++i) {
        keys.push_back({curve().knot_distances()[i], radians(rolls[i] + added)});
    }
    if (closed()) {
        roll_per_lap_ = radians(whole_turns(knots.closing_roll.value_or(rolls.back()) - rolls.front()));
    }
    roll_ = closed() ? Channel::periodic(std::move(keys), length(), roll_per_lap_) : Channel(keys);
    if (knots.linear_roll) {
        roll_.make_linear();
    }
}

/// The channels of the points' scale or width. A point without the member takes `fallback`, or with none is skipped.
std::optional<Spline::ChannelPair> Spline::pair_channels(const Knots& knots, std::optional<Vec2> PathPoint::*member,
                                                         std::optional<Vec2> fallback) const {
    if (std::ranges::none_of(knots.points, [&](const PathPoint& point) { return (point.*member).has_value(); })) {
        return std::nullopt;
    }
    const auto channel = [&](int component) {
        std::vector<Channel::Key> keys;
        for (std::size_t i = 0; i < knots.points.size(); ++i) {
            if (const std::optional<Vec2> value = knots.points[i].*member ? knots.points[i].*member : fallback) {
                keys.push_back({curve().knot_distances()[i], (*value)[component]});
            }
        }
        return closed() ? Channel::periodic(std::move(keys), length()) : Channel(keys);
    };
    return ChannelPair{channel(0), channel(1)};
}

void Spline::find_corners(const Knots& knots) {
    corners_ = curve().kinks_over(corner_angle());
    for (std::size_t i = 0; i < knots.points.size(); ++i) {
        const double distance = curve().knot_distances()[i];
        if (knots.points[i].corner && distance < length() && (closed() || distance > 0)) {
            corners_.push_back(distance);
        }
    }
    sort_distinct(corners_);
}

Spline::Keyed Spline::keyed_at(double distance, Approach approach) const {
    if (source_) {
        const SourcePlace beside = keys_vary_ ? source_->map.back(distance, approach) : SourcePlace{};
        const Keyed keyed = source_->path.spline().keyed_at(beside.distance, approach);
        return {{keyed.roll.value, keyed.roll.rate * beside.rate}, keyed.scale, keyed.scale_rate * beside.rate};
    }
    if (!scale_) {
        return {roll_.at(distance)};
    }
    const Channel::Sample across = scale_->first.at(distance);
    const Channel::Sample up = scale_->second.at(distance);
    return {roll_.at(distance), {across.value, up.value}, {across.rate, up.rate}};
}

PathPoint Spline::keys_at(double distance) const {
    const Station station = at(distance);
    PathPoint point{.position = station.position, .width = width_at(distance)};
    if (station.roll != 0) {
        point.roll = degrees(station.roll);
    }
    if (scale_ || station.scale != Vec2(1)) {
        point.scale = station.scale;
    }
    if (!up_keys_.empty()) {
        point.up = turned_about(station.forward, station.up, -station.roll);
    }
    return point;
}

Station Spline::at(double distance, Approach approach) const {
    const CurvePlace place = curve().locate(distance, approach);
    const Cubic& span = curve().span_at(place);
    Station station{
        .position = span.position(place.t), .forward = span.tangent(place.t), .curvature = span.curvature(place.t)};

    const Orientation orientation = frames_.at(curve(), place, station.forward, station.curvature);
    const Keyed keyed = keyed_at(place.distance, approach);
    const Channel::Sample bank = bank_ ? bank_->at(place.distance) : Channel::Sample{};
    const double roll = keyed.roll.value + bank.value;
    station.left = turned_about(station.forward, orientation.left, roll);
    station.up = glm::cross(station.forward, station.left);
    station.twist = orientation.twist + keyed.roll.rate + bank.rate;
    station.roll = roll + roll_per_lap_ * (distance - place.distance) / length();
    station.scale = keyed.scale;
    station.scale_rate = keyed.scale_rate;
    return closed() ? station : gone_straight_on(station, distance - std::clamp(distance, 0.0, length()));
}

double Spline::turn_at(double distance, Approach approach) const {
    constexpr double straightest = 1e-6;  // A radius of 1,000 km. Rounding bends a straight by less.
    constexpr double least_level = 1e-6;
    const CurvePlace place = curve().locate(distance, approach);
    if (source_) {
        return source_->path.spline().turn_at(source_->map.back(place.distance, approach).distance, approach);
    }
    const Vec3 forward = curve().tangent(place);
    const double level = std::sqrt(forward.x * forward.x + forward.z * forward.z);
    const double turn = glm::cross(forward, curve().span_at(place).curvature(place.t)).y / (level * level * level);
    return level > least_level && std::abs(turn) > straightest ? turn : 0;
}

std::vector<double> Spline::from_source(std::vector<double> distances) const {
    std::ranges::transform(distances, distances.begin(), source_->map.forth);
    return distances;
}

std::vector<double> Spline::landmark_distances() const {
    return source_ ? from_source(source_->path.spline().landmark_distances()) : landmarks_->distances(curve());
}

std::vector<double> Spline::distances_named(std::string_view name) const {
    return source_ ? from_source(source_->path.spline().distances_named(name)) : landmarks_->named(name, curve());
}

std::string words_for(const Spline& path) {
    return path.name().empty() || path.name() == "0" ? "the path" : "the path " + quote(path.name());
}

std::set<std::size_t> identities_of(const std::vector<Path>& paths) {
    std::set<std::size_t> identities;
    for (const Path& path : paths) {
        for (const PathPart& part : path.spline().parts()) {
            identities.insert(part.identity.value());
        }
    }
    return identities;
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
    if (source_ && source_->path.spline().width_at(0)) {
        const SourcePlace beside = source_->map.back(wrapped(distance), Approach::leaving);
        const Width width = source_->path.spline().width_with_rate(beside.distance).value_or(Width{});
        return Width{width.value, width.rate * beside.rate};
    }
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

double Spline::greatest_roll() const {
    double greatest = 0;
    for (const double distance : curve().knot_distances()) {
        const double roll = keyed_at(distance, Approach::leaving).roll.value;
        greatest = std::max(greatest, std::abs(std::remainder(roll, full_turn)));
    }
    return greatest;
}

double Spline::wrapped(double distance) const {
    return closed() ? distance - std::floor(distance / length()) * length() : distance;
}

}  // namespace splinecast
