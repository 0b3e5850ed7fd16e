// A camera, a mesh or a train that rides a path, at an even speed or under gravity.
#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/option_error.hpp"
#include "core/parallel.hpp"
#include "generate/motion/aiming.hpp"
#include "generate/motion/coasting.hpp"
#include "layout/layer_setup.hpp"
#include "layout/posture.hpp"

namespace splinecast {
namespace {

void check_ride(const AnimateOptions& options) {
    check_finite("the speed", {options.speed});
    check_finite("the duration", {options.duration});
    check_finite("the friction or the cars' spacing", {options.friction, options.car_spacing});
    if (!options.gravity && !(options.speed > 0 || options.duration > 0)) {
        throw Error("a ride needs a speed or a duration above 0");
    }
    if (options.gravity && std::min(options.speed, options.friction) < 0) {
        throw Error("under gravity, the speed and the friction must each be 0 or more");
    }
    if (options.cars < 1 || options.cars > limits::cars) {
        throw Error(fmt::format("a train has from 1 car to the limit of {}", limits::cars));
    }
}

double car_spacing_of(const AnimateOptions& options) {
    const double spacing =
        options.car_spacing > 0 || !options.mesh ? options.car_spacing : options.mesh->data()->tile_length();
    if (options.cars > 1 && (options.mesh || options.gravity) && !(spacing > 0)) {
        throw OptionError("nothing says how far apart the cars are; give --car-spacing, or a mesh with some length");
    }
    return spacing;
}

void check_stall(const Coasting& coasting, const Track& track, const Subject& subject, Diagnostics& diagnostics) {
    if (coasting.duration() == 0) {
        throw Error(fmt::format("the ride never leaves its start at {:.2f} m; give a --speed, or a --lift there",
                                track.line.path_distance(track.run.from)));
    }
    if (coasting.stalls()) {
        subject.warn(
            WarningKind::stall, on_path(track.line, {coasting.end(), track.run.to}),
            "is never reached, since the ride runs out of speed; start it faster, add a --lift, or lower the hill",
            diagnostics);
    }
}

class Rider {
public:
    Rider(const Track& track, const AnimateOptions& options) : track_(&track), options_(&options) {}

    [[nodiscard]] Motion::Moment moment_at(double time, double distance) const {
        const Approach approach = approach_at(distance);
        const Station on_line = track_->line.at(distance, approach);
        const PosedStation posed = posed_station(track_->line, {options_->layout.upright}, distance, approach);
        const Vec2 offset = track_->offset_at(distance, approach);
        Vec3 forward = posed.forward;
        Vec3 left = posed.left;
        if (track_->offset.varying) {  // It steers into a change of lane.
            const Vec2 rate = track_->offset.rate_at(track_->line.path_distance(distance, approach));
            forward = glm::normalize(forward + left * rate.x + posed.up * (options_->layout.upright ? 0 : rate.y));
            left = glm::normalize(glm::cross(posed.up, forward));
        }
        return {time, on_line.position + on_line.left * offset.x + on_line.up * offset.y,
                rotation_facing(forward, left, *options_)};
    }

    /// The force is that on the line itself, whatever the offset.
    [[nodiscard]] Motion::Feel feel_at(const Progression& now) const {
        const Approach approach = approach_at(now.distance);
        const Station on_line = track_->line.at(now.distance, approach);
        const PosedStation posed = posed_station(track_->line, {options_->layout.upright}, now.distance, approach);
        return feel_of(now.speed, on_line.curvature * (now.speed * now.speed) + on_line.forward * now.acceleration,
                       rotation_facing(posed.forward, posed.left, *options_), *options_);
    }

private:
    [[nodiscard]] Approach approach_at(double distance) const {
        return distance == track_->run.to && !track_->run.ring ? Approach::arriving : Approach::leaving;
    }

    const Track* track_;
    const AnimateOptions* options_;
};

}  // namespace

Layer ride(const Path& path, const AnimateOptions& options, Diagnostics& diagnostics) {
    check_ride(options);
    LayerPlan layer = start_layer({path}, options.layout, "animate");
    const Track track = track_along(path, options.layout, layer, diagnostics);
    const double spacing = car_spacing_of(options);
    std::optional<Coasting> coasting;
    double duration = options.speed > 0 ? track.run.length() / options.speed : options.duration;
    if (options.gravity) {
        check_stall(coasting.emplace(track, options, spacing), track, subject_of({path}, 0, layer.name), diagnostics);
        duration = coasting->duration();
        layer.length = coasting->end() - track.run.from;
    }
    Motion motion{moments_between(0, duration, options)};
    const std::size_t frames = motion.moments.size();
    const std::size_t drawn_cars = options.mesh ? options.cars : 1;
    check_piece_count(static_cast<double>(frames * drawn_cars), "frames of cars", "use a lower --fps, or fewer --cars");
    motion.followers.resize(drawn_cars - 1, motion.moments);
    motion.feels.resize(options.measures ? frames : 0);
    check_posture(track.line, track.run, {options.layout.upright});
    const Rider rider(track, options);
    parallel_for(frames, [&](std::size_t i) {
        const double time = motion.moments[i].time;
        const Progression now = coasting ? coasting->at(time)
                                         : Progression{std::lerp(track.run.from, track.run.to, time / duration),
                                                       track.run.length() / duration};
        motion.moments[i] = rider.moment_at(time, now.distance);
        for (std::size_t car = 1; car < drawn_cars; ++car) {
            motion.followers[car - 1][i] = rider.moment_at(time, now.distance - static_cast<double>(car) * spacing);
        }
        if (options.measures) {
            motion.feels[i] = rider.feel_at(now);
        }
    });
    look_at_target(options, motion.moments);
    for (std::vector<Motion::Moment>& follower : motion.followers) {
        look_at_target(options, follower);
    }
    return moving_layer(std::move(layer), std::move(motion), options);
}

}  // namespace splinecast
