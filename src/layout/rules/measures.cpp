#include "layout/rules/measures.hpp"

#include "path/curve/nearest.hpp"
#include "splinecast/generate.hpp"
#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {
namespace {

/// Metres outward from the line at which `drop` looks at the ground.
constexpr double drop_reach = 5;

/// Rounding must not decide `grade > 0` on level ground, or `bank >= 10` on a bank of just that.
double steadied(double value) {
    constexpr double per_unit = 1e9;
    return std::nearbyint(value * per_unit) / per_unit;
}

/// Fitted curves hold a radius or a grade only nearly, so one that is within `error` of a whole number of tenths is
/// taken as that. Otherwise `radius <= 50` would flicker all round a bend of 50 m.
double snapped_to_tenths(double value, double error) {
    constexpr double tenths = 10;
    const double round = std::nearbyint(value * tenths) / tenths;
    return std::abs(round - value) <= error ? round : value;
}

constexpr double radius_error = 1e-4;  // A fraction of it.
constexpr double grade_error = 1e-3;   // Per cent.

/// The part of its path that a bridge or a tunnel carries. A layer may smooth that path in its own way, so that its
/// distances differ, and then each end is looked for again.
std::vector<Interval> stretches_over(const Spline& path, const Structure& structure) {
    constexpr double least_reach = 10;
    const double change = std::abs(path.length() - structure.path_length);
    const auto moved = [&](double distance, const Vec3& end) {
        const double guess = distance * (path.length() / structure.path_length);
        const bool is_at_an_end = distance == 0 || distance == structure.path_length;
        return change == 0 || is_at_an_end ? guess : nearest_about(path.curve(), end, guess, change + least_reach);
    };
    const double from = moved(structure.from, structure.ends[0]);
    const double to = moved(structure.to, structure.ends[1]);
    if (structure.to < structure.from) {  // It lies across a closed path's start.
        return {{from, path.length()}, {0, to}};
    }
    return {{from, to}};
}

Stretches structures_on(const Spline& path, const Ground* ground, std::vector<Structure> Earthworks::*kind) {
    std::vector<Interval> found;
    if (const auto* carved = dynamic_cast<const CarvedGround*>(ground)) {
        for (const Structure& structure : carved->works().*kind) {
            if (structure.path_identity == path.identity()) {
                std::ranges::copy(stretches_over(path, structure), std::back_inserter(found));
            }
        }
    }
    return {path.curve(), found};
}

}  // namespace

Measurer::Measurer(Spine spine, Offset offset, std::shared_ptr<const Ground> ground, bool stands_on_ground,
                   MeasureSet wanted)
    : spine_(std::move(spine)),
      offset_(std::move(offset)),
      ground_(std::move(ground)),
      stands_on_ground_(stands_on_ground),
      wanted_(wanted),
      bridges_(structures_on(path(), ground_.get(), &Earthworks::bridges)),
      tunnels_(structures_on(path(), ground_.get(), &Earthworks::tunnels)) {}

void Measurer::read(double distance, Approach approach, Readings& readings) const {
    readings[Measure::distance] = distance;
    if (wanted_.meets({Measure::x, Measure::z})) {
        const Vec3 position = path().curve().position(path().curve().locate(distance, approach));
        readings[Measure::x] = steadied(position.x);
        readings[Measure::z] = steadied(position.z);
    }
    if (wanted_.meets({Measure::width})) {
        const Vec2 sides = path().width_at(distance).value_or(Vec2(0));
        readings[Measure::width] = steadied(sides.x + sides.y);
    }
    if (wanted_.meets(bend_measures)) {
        read_bend(distance, path().turn_at(distance, approach), readings);
    }
    if (wanted_.meets(profile_measures)) {
        read_profile(distance, approach, readings);
    }
    if (wanted_.meets({Measure::bridge, Measure::tunnel})) {
        readings[Measure::bridge] = bridges_.holds(distance) ? 1 : 0;
        readings[Measure::tunnel] = tunnels_.holds(distance) ? 1 : 0;
    }
}

void Measurer::read_corner(double distance, Readings& readings) const {
    constexpr double least_turn = 1e-6;
    const auto heading = [&](Approach approach) {
        return path().curve().tangent(path().curve().locate(distance, approach));
    };
    read(distance, Approach::leaving, readings);
    if (const double turn = glm::cross(heading(Approach::arriving), heading(Approach::leaving)).y;
        std::abs(turn) > least_turn) {
        read_bend(distance, std::copysign(infinity, turn), readings);
    }
}

void Measurer::read_bend(double distance, double turn, Readings& readings) const {
    const double radius = turn == 0 ? infinity : snapped_to_tenths(1 / std::abs(turn), radius_error / std::abs(turn));
    const double toward_line = turn == 0 ? 0 : std::copysign(1.0, turn) * side_at(distance);
    readings[Measure::radius] = radius;
    readings[Measure::turn] = std::copysign(1 / radius, turn);
    readings[Measure::inside] = toward_line > 0 ? 1 : 0;
    readings[Measure::outside] = toward_line < 0 ? 1 : 0;
}

void Measurer::read_profile(double distance, Approach approach, Readings& readings) const {
    constexpr double per_cent = 100;
    constexpr double least_level = 1e-9;
    const Station station = spine_.laid.spline().at(spine_.map ? spine_.map->forth(distance) : distance, approach);
    readings[Measure::y] = steadied(station.position.y);
    readings[Measure::grade] = steadied(snapped_to_tenths(
        per_cent * station.forward.y / std::max(least_level, glm::length(in_plan(station.forward))), grade_error));
    if (wanted_.meets({Measure::bank})) {
        readings[Measure::bank] = steadied(degrees(std::atan2(station.left.y, station.up.y)));
    }
    if (wanted_.meets({Measure::height})) {
        const double height =
            station.position.y - (ground_ ? ground_->original().height(in_plan(station.position)) : 0);
        // A draped path follows the ground only to the tolerance.
        readings[Measure::height] =
            spine_.map && ground_ && std::abs(height) <= default_tolerance ? 0 : steadied(height);
    }
    if (wanted_.meets({Measure::drop})) {
        readings[Measure::drop] = steadied(drop_at(distance, station));
    }
}

/// Metres to the left of the path.
double Measurer::across_at(double distance) const {
    const double by = offset_.at(distance).x;
    const Vec2 sides = offset_.side == 0 ? Vec2(0) : path().width_at(distance).value_or(Vec2(0));
    return offset_.side < 0 ? -(sides.y + by) : sides.x + by;
}

/// 1 if the line is on the left, -1 if it is on the right, and 0 if it is the path itself.
double Measurer::side_at(double distance) const {
    const double across = across_at(distance);
    return across == 0 ? offset_.side : std::copysign(1.0, across);
}

// The line's place is worked out here, since fitting the whole line would cost more than the rule. A line on the path
// itself has no outward side, and takes the greater drop.
double Measurer::drop_at(double distance, const Station& station) const {
    const Vec3 left = level_left(station.forward);
    const double lift = offset_.at(distance).y;
    Vec3 place = station.position + station.left * across_at(distance) + station.up * lift;
    if (stands_on_ground_) {
        place = station.position + left * across_at(distance);
        place.y =
            lift + (ground_->has_decks() ? ground_->nearest(in_plan(place), place.y).value_or(Ground::Spot{NAN}).height
                                         : ground_->height(in_plan(place)));
    }
    const auto drop_toward = [&](double side) {
        return place.y - (ground_ ? ground_->height(in_plan(place + left * (side * drop_reach))) : 0);
    };
    const double side = side_at(distance);
    return side == 0 ? std::fmax(drop_toward(1), drop_toward(-1)) : drop_toward(side);
}

}  // namespace splinecast
