// A flight through timed keys. A monotone map takes time to distance, so it never runs backward along its curve.
#include <fmt/core.h>

#include "generate/motion/aiming.hpp"
#include "generate/motion/flight_keys.hpp"
#include "generate/motion/turning.hpp"
#include "layout/layer_setup.hpp"
#include "layout/laying.hpp"
#include "path/points/resolving.hpp"
#include "path/spline/shaping.hpp"

namespace splinecast {
namespace {

/// The map from time to distance. The flight comes to rest where the curve turns back on itself, or it would bounce
/// there.
Channel pace_through(const std::vector<FlightKey>& keys, const std::vector<double>& distances, const Curve& curve) {
    constexpr double share_of_leg = 0.1;
    constexpr double reversal = radians(100);
    std::vector<Channel::Key> paced;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::size_t last = keys.size() - 1;
        const double before = distances[i == 0 ? last : i] - distances[(i == 0 ? last : i) - 1];
        const double after = distances[i % last + 1] - distances[i % last];
        const auto heading = [&](double away) {
            return curve.tangent(curve.locate(distances[i] + away * share_of_leg));
        };
        paced.push_back({keys[i].time, distances[i], angle_between(heading(-before), heading(after)) > reversal});
    }
    if (!curve.closed()) {
        return Channel::running(paced);
    }
    paced.pop_back();
    return Channel::periodic(std::move(paced), keys.back().time - keys.front().time,
                             distances.back() - distances.front());
}

/// Interpolates one vector member of the keys over time, on a centripetal Catmull-Rom curve of its own.
std::function<Vec3(double)> through_keys(const std::vector<FlightKey>& keys, Vec3 FlightKey::*member, bool closed) {
    PathDescription path;
    for (const FlightKey& key : keys) {
        path.points.push_back({.position = key.*member, .time = key.time});
    }
    const Curve curve(spans_of(resolve_knots(std::move(path), closed)), closed);
    if (curve.length() == 0) {
        return [only = keys.front().*member](double) { return only; };
    }
    return [curve, pace = pace_through(keys, curve.knot_distances(), curve)](double time) {
        return curve.position(curve.locate(pace.at(time).value));
    };
}

void turn_moments(const std::vector<FlightKey>& keys, bool closed, const AnimateOptions& options,
                  std::vector<Motion::Moment>& moments) {
    if (options.aiming == Aiming::points) {
        const auto target = through_keys(keys, &FlightKey::target, closed);
        const auto up = through_keys(keys, &FlightKey::up, closed);
        std::vector<Sight> sights;
        std::ranges::transform(moments, std::back_inserter(sights), [&](const Motion::Moment& moment) {
            return Sight{target(moment.time) - moment.position, up(moment.time)};
        });
        aim_moments(sights, options, moments);
        return;
    }
    std::vector<double> times;
    std::vector<glm::dquat> rotations;
    std::ranges::transform(keys, std::back_inserter(times), &FlightKey::time);
    std::ranges::transform(keys, std::back_inserter(rotations), &FlightKey::rotation);
    const Turning turning(std::move(times), std::move(rotations), closed);
    for (Motion::Moment& moment : moments) {
        moment.rotation = turning.at(moment.time);
    }
}

/// Where the flight is at each time, facing along its path.
using Whereabouts = std::function<Motion::Moment(double)>;

std::vector<double> key_distances(PathDescription path, const std::vector<FlightKey>& keys, bool closed) {
    const std::size_t stride = path.interpolation == Interpolation::bezier ? 3 : 1;
    const Curve curve(spans_of(resolve_knots(path, closed)), closed);
    path.points = stride == 1 ? path.points : gather_controls(path, closed);
    const std::vector<std::size_t> knots = knot_numbers(path);
    std::vector<double> distances;
    std::ranges::transform(keys, std::back_inserter(distances), [&](const FlightKey& key) {
        return curve.knot_distances().at(knots.at(key.point / stride));
    });
    return distances;
}

Whereabouts standing_still(const Vec3& place, const AnimateOptions& options, const std::string& layer,
                           Diagnostics& diagnostics) {
    Vec3 position = place + Vec3(options.layout.offset, 0);
    if (const std::optional<Terrain>& terrain = options.layout.ground.terrain;
        terrain && options.layout.ground.drape != Drape::none) {
        const std::optional<Ground::Spot> spot = terrain->ground()->at(in_plan(position));
        position.y = spot ? spot->height + options.layout.offset.y : position.y;
        if (!spot) {
            warn_off_ground(*terrain->ground(), {layer}, "the flight", {}, diagnostics);
        }
    }
    return [=](double time) { return Motion::Moment{time, position, rotation_facing(z_axis, x_axis, options)}; };
}

Whereabouts whereabouts_of(const PathDescription& path, const PathOptions& shape, const std::vector<FlightKey>& keys,
                           const AnimateOptions& options, LayerPlan& layer, Diagnostics& diagnostics) {
    std::vector<double> distances = key_distances(path, keys, *shape.closed);
    const double length = distances.back();
    if (length == 0) {
        return standing_still(keys.front().eye, options, layer.name, diagnostics);
    }
    const Path shaped(path, shape);
    LayoutOptions layout = options.layout;
    if (layout.from || layout.to || layout.rules.from || layout.rules.to) {
        layout.rules.from.reset();
        layout.rules.to.reset();
        layout.from = layout.to = std::nullopt;
        diagnostics.guesses.push_back(layer.name +
                                      ": a flight runs from its first key to its last, whatever --from and --to say");
    }
    const Track track = track_along(shaped, layout, layer, diagnostics);
    for (double& distance : distances) {
        distance = track.line.line_distance(shaped.length() == length ? distance : distance / length * shaped.length());
    }
    // The flight's heading may swing round at once where it stops or turns back, so the offset has keys of its own.
    std::vector<FlightKey> asides = keys;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Vec3 leaving = track.line.at(distances[i]).forward;
        const Vec3 heading = unit_or(track.line.at(distances[i], Approach::arriving).forward + leaving, leaving);
        asides[i].eye = level_left(heading) * track.offset.by.x + y_axis * track.offset.by.y;
    }
    asides.back().eye = track.line.closed() ? asides.front().eye : asides.back().eye;
    return [=, aside = through_keys(asides, &FlightKey::eye, track.line.closed()), end = keys.back().time,
            pace = pace_through(keys, distances, track.line.curve())](double time) {
        const double distance = pace.at(time).value;
        const Station at =
            track.line.at(distance, time == end && !track.line.closed() ? Approach::arriving : Approach::leaving);
        const Vec2 varied = track.offset_at(distance) - track.offset.by;
        return Motion::Moment{time, at.position + aside(time) + level_left(at.forward) * varied.x + y_axis * varied.y,
                              rotation_facing(at.forward, at.left, options)};
    };
}

/// A flight has no closed form for its acceleration, so it is taken from three positions close together. The
/// rider faces along the path, wherever the camera aims.
std::vector<Motion::Feel> feels_of(const Whereabouts& whereabouts, const std::vector<Motion::Moment>& moments,
                                   const AnimateOptions& options) {
    constexpr double usual_seconds = 2e-3;
    const double start = moments.front().time;
    const double end = moments.back().time;
    const double step = std::min(usual_seconds, (end - start) / 4);
    std::vector<Motion::Feel> feels;
    for (const Motion::Moment& moment : moments) {
        const double time = std::clamp(moment.time, start + step, end - step);
        const Vec3 before = whereabouts(time).position - whereabouts(time - step).position;
        const Vec3 after = whereabouts(time + step).position - whereabouts(time).position;
        feels.push_back(feel_of(glm::length(before + after) / (2 * step), (after - before) / (step * step),
                                whereabouts(time).rotation, options));
    }
    return feels;
}

}  // namespace

Layer fly(PathDescription keys, const PathOptions& shape, const AnimateOptions& options, Diagnostics& diagnostics) {
    PathDescription path = with_options(std::move(keys), shape);
    PathOptions settled = shape;
    settled.closed = shape.closed.value_or(path.closed);
    settled.scale = 1;
    settled.length = 0;
    FlightKeys flight = flight_keys(path, *settled.closed, options);
    PathDescription shape_only = path;
    for (PathPoint& point : shape_only.points) {
        point.up = flight.are_aimed ? std::nullopt : point.up;  // That is the eye's up, and may lie along the path.
    }
    LayerPlan layer = empty_layer(options.layout, "animate");
    std::vector<Motion::Moment> moments = moments_between(flight.keys.front().time, flight.keys.back().time, options);
    const Whereabouts whereabouts = whereabouts_of(shape_only, settled, flight.keys, options, layer, diagnostics);
    for (Motion::Moment& moment : moments) {
        moment = whereabouts(moment.time);
    }
    if (flight.are_aimed) {
        if (shape.roll != 0 || shape.bank_speed > 0) {
            diagnostics.guesses.push_back(layer.name +
                                          ": its keys say how it is turned, so --roll and --bank-speed have no effect");
        }
        // An offset, the ground or a B-spline may have moved the eye, which must still see its target.
        for (const FlightKey& key : flight.keys) {
            path.points[key.point].position = whereabouts(key.time).position;
        }
        turn_moments(flight_keys(path, *settled.closed, options).keys, *settled.closed, options, moments);
    } else if (std::holds_alternative<std::monostate>(options.look_at)) {
        diagnostics.guesses.push_back(
            fmt::format("{}: no key has a rotation or a look_at, so it faces along the path", path.file));
    }
    look_at_target(options, moments);
    Motion motion{.feels = options.measures ? feels_of(whereabouts, moments, options) : std::vector<Motion::Feel>()};
    motion.moments = std::move(moments);
    return moving_layer(std::move(layer), std::move(motion), options);
}

}  // namespace splinecast
