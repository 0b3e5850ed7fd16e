// Where a rigid mesh stands.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/geometry.hpp"
#include "mesh/transform.hpp"

namespace splinecast {

/// Scale, then rotate, then translate.
struct Pose {
    Vec3 translation{};
    glm::dquat rotation{1, 0, 0, 0};
    Vec3 scale{1};

    [[nodiscard]] Matrix matrix() const;

    /// The rotation that takes +X, +Y and +Z to these unit axes, with a w that is not negative.
    [[nodiscard]] static glm::dquat rotation_to(const Vec3& x, const Vec3& y, const Vec3& z);

    /// The pose of a matrix that has no shear. A mirror shows as a negative x scale.
    [[nodiscard]] static Pose of(const Matrix& matrix);
};

}  // namespace splinecast
