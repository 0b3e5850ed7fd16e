#include "mesh/pose.hpp"

namespace splinecast {

Matrix Pose::matrix() const {
    Matrix result = glm::mat4_cast(rotation);
    for (int axis = 0; axis < 3; ++axis) {
        result[axis] *= scale[axis];
    }
    result[3] = glm::dvec4(translation, 1);
    return result;
}

glm::dquat Pose::rotation_to(const Vec3& x, const Vec3& y, const Vec3& z) {
    const glm::dquat rotation = glm::normalize(glm::quat_cast(glm::dmat3(x, y, z)));
    return rotation.w < 0 ? -rotation : rotation;
}

Pose Pose::of(const Matrix& matrix) {
    const glm::dmat3 axes(matrix);
    const double hand = glm::determinant(axes) < 0 ? -1 : 1;
    const Vec3 scale(glm::length(axes[0]) * hand, glm::length(axes[1]), glm::length(axes[2]));
    return {matrix[3], rotation_to(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z), scale};
}

}  // namespace splinecast
