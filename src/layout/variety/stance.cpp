#include "layout/variety/stance.hpp"

#include "core/limits.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

void check_variety(const VarietyOptions& variety) {
    const auto& [weights, pattern, facing, rotation, along, across, yaw, scale] = variety;
    check_finite("a rotation or a jitter", {rotation.x, rotation.y, rotation.z, along, across, yaw, scale.x, scale.y});
    if (std::min(scale.x, scale.y) <= 0) {
        throw Error("the least and the greatest scale of a jitter must each be above 0");
    }
}

Pose prop_pose(const Vec3& position, const glm::dmat3& frame, const MeshData* mesh, const VarietyOptions& variety,
               Dice dice) {
    glm::dmat3 axes = frame;
    if (variety.jitter_yaw != 0) {
        axes *= glm::mat3_cast(glm::angleAxis(radians(thrown(dice, Throw::yaw).within(variety.jitter_yaw)), y_axis));
    }
    if (variety.rotation != Vec3(0)) {
        axes *= glm::mat3_cast(glm::dquat(variety.rotation * radians(1)));
    }
    const double scale =
        std::lerp(variety.jitter_scale.x, variety.jitter_scale.y, thrown(dice, Throw::scale).fraction());
    return {position - axes[2] * (mesh == nullptr ? 0 : mesh->post_z * scale),
            Pose::rotation_to(axes[0], axes[1], axes[2]), Vec3(scale)};
}

}  // namespace splinecast
