#include "generate/motion/motion.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "core/limits.hpp"
#include "layout/layer_setup.hpp"
#include "layout/laying.hpp"
#include "layout/routes.hpp"
#include "layout/runs.hpp"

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
    const Offset offset = drapes_own_line ? Offset{} : offset_of(path.spline(), layout, 0);
    layout.offset -= offset.by;
    layout.rules.offsets.resize(drapes_own_line ? layout.rules.offsets.size() : 0);
    layout.rules.gaps.clear();
    layout.rules.only.clear();
    layout.rules.only_on.clear();
    layout.rules.where.clear();
    layout.side = Side::none;
    layout.gaps.clear();
    const Route route =
        plan_routes({path}, layout, Drape::path, {Footprint::AtJunction::rides}, layer, diagnostics).front();
    return {route.line, {route.runs.front().from, route.runs.back().to, route.runs.front().ring}, offset};
}

Motion::Feel feel_of(double speed, const Vec3& acceleration, const glm::dquat& rotation,
                     const AnimateOptions& options) {
    const Vec3 felt = glm::inverse(rotation) * (acceleration / standard_gravity + y_axis);
    return {speed, felt.y, options.mesh ? felt.x : -felt.x};
}

Layer moving_layer(LayerPlan layer, Motion motion, const AnimateOptions& options) {
    Box bounds;
    std::vector<Instance> firsts;
    const auto add = [&](std::vector<Motion::Moment>& moments) {
        for (std::size_t i = 0; i < moments.size(); ++i) {
            bounds.add(moments[i].position);
            moments[i].rotation *= i > 0 && glm::dot(moments[i - 1].rotation, moments[i].rotation) < 0 ? -1.0 : 1.0;
        }
        firsts.push_back({0, {moments.front().position, moments.front().rotation}});
    };
    add(motion.moments);
    std::ranges::for_each(motion.followers, add);
    layer.origin = origin_for(bounds);
    layer.is_chunked = false;
    layer.pieces = motion.moments.size();
    motion.mesh = options.mesh ? centred_on_line(*options.mesh->data()) : nullptr;
    motion.fov = radians(options.fov);
    if (options.mesh) {
        layer.instances.push_back({.part = Part::prop,
                                   .meshes = {motion.mesh},
                                   .count = firsts.size(),
                                   .at = [=](std::size_t car) { return firsts[car]; },
                                   .moves = true});
    }
    layer.motion = std::move(motion);
    return finished(std::move(layer));
}

}  // namespace splinecast
