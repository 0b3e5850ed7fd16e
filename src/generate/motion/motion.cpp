#include "generate/motion/motion.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "layout/layer_setup.hpp"
#include "layout/laying.hpp"
#include "layout/posture.hpp"
#include "layout/routes.hpp"

namespace splinecast {
namespace {

/// The mesh, moved so that the point that stands on the line is at its origin.
std::shared_ptr<const MeshData> centred_on_line(MeshData mesh) {
    for (Primitive& primitive : mesh.primitives) {
        transform_geometry(primitive.geometry, glm::translate(Matrix(1), -z_axis * mesh.post_z));
    }
    return std::make_shared<const MeshData>(std::move(mesh));
}

}  // namespace

std::vector<Motion::Moment> moments_between(double start, double end, const AnimateOptions& options) {
    if (!(options.fps > 0 && options.fov > 0 && options.fov < degrees(pi))) {
        throw Error("the frames a second must be above 0, and the field of view between 0 and 180 degrees");
    }
    // glTF's times are floats, in which a frame this near to the end would be the end.
    const double rounding = std::min(2 * std::numeric_limits<float>::epsilon() * end, 0.5 / options.fps);
    const double frames = std::max(1.0, std::ceil((end - rounding - start) * options.fps));
    check_piece_count(frames + 1, "frames", "use a lower --fps, or a shorter or faster journey");
    std::vector<Motion::Moment> moments(static_cast<std::size_t>(frames) + 1);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        moments[i].time = start + static_cast<double>(i) / options.fps;
    }
    moments.back().time = end;
    return moments;
}

glm::dquat rotation_facing(const Vec3& forward, const Vec3& left, const AnimateOptions& options) {
    const double way = options.mesh ? 1 : -1;
    return Pose::rotation_to(left * way, glm::cross(forward, left), forward * way);
}

// An offset is carried in the path's own frames, so that a cart and a camera in it keep together at one speed.
Track track_along(const Path& path, LayoutOptions layout, LayerPlan& layer, Diagnostics& diagnostics) {
    const bool drapes_own_line = drapes_line(layout.ground, Drape::path);
    const Vec2 offset = drapes_own_line ? Vec2(0) : std::exchange(layout.offset, Vec2(0));
    layout.side = Side::none;
    layout.gaps.clear();
    const Route route = plan_routes({path}, layout, Drape::path, layer, diagnostics).front();
    return {route.line, {route.runs.front().from, route.runs.back().to, route.runs.front().ring}, offset};
}

Layer moving_layer(LayerPlan layer, std::vector<Motion::Moment> moments, const AnimateOptions& options) {
    Box bounds;
    for (std::size_t i = 0; i < moments.size(); ++i) {
        bounds.add(moments[i].position);
        moments[i].rotation *= i > 0 && glm::dot(moments[i - 1].rotation, moments[i].rotation) < 0 ? -1.0 : 1.0;
    }
    layer.origin = origin_for(bounds);
    layer.is_chunked = false;
    layer.pieces = moments.size();
    const Instance first{0, {moments.front().position, moments.front().rotation}};
    layer.motion = {std::move(moments), options.mesh ? centred_on_line(*options.mesh->data()) : nullptr,
                    radians(options.fov)};
    if (options.mesh) {
        layer.instances.push_back({.part = Part::prop,
                                   .meshes = {layer.motion->mesh},
                                   .count = 1,
                                   .at = [=](std::size_t) { return first; },
                                   .moves = true});
    }
    return Layer(std::make_shared<const LayerPlan>(std::move(layer)));
}

Layer ride(const Path& path, const AnimateOptions& options, Diagnostics& diagnostics) {
    check_finite("the speed", {options.speed});
    check_finite("the duration", {options.duration});
    if (!(options.speed > 0 || options.duration > 0)) {
        throw Error("a ride needs a speed or a duration above 0");
    }
    LayerPlan layer = start_layer({path}, options.layout, "animate");
    const Track track = track_along(path, options.layout, layer, diagnostics);
    const Posture posture{options.layout.upright};
    const double duration = options.speed > 0 ? track.run.length() / options.speed : options.duration;
    std::vector<Motion::Moment> moments = moments_between(0, duration, options);
    check_posture(track.line, track.run, posture);
    parallel_for(moments.size(), [&](std::size_t i) {
        const Approach approach = i + 1 == moments.size() && !track.run.ring ? Approach::arriving : Approach::leaving;
        const double distance = std::lerp(track.run.from, track.run.to, moments[i].time / duration);
        const Station on_line = track.line.at(distance, approach);
        const PosedStation posed = posed_station(track.line, posture, distance, approach);
        moments[i].position = on_line.position + on_line.left * track.offset.x + on_line.up * track.offset.y;
        moments[i].rotation = rotation_facing(posed.forward, posed.left, options);
    });
    return moving_layer(std::move(layer), std::move(moments), options);
}

}  // namespace splinecast
