#include "mesh/instances.hpp"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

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

Matrix Instance::matrix() const {
    Matrix result = pose.matrix();
    result[2] += result[1] * shear;
    return result;
}

InstanceSet InstanceSet::slice(std::size_t first, std::size_t end) const {
    InstanceSet some{
        part, meshes,  end - first, [first, whole = at](std::size_t index) { return whole(first + index); },
        {},   sheared, footing,     chunking,
        moves};
    if (!picks.empty()) {
        std::ranges::copy(std::span(picks).subspan(first, end - first), std::back_inserter(some.picks));
    }
    return some;
}

std::size_t InstanceSet::uses(std::size_t mesh) const {
    if (picks.empty()) {
        return mesh == 0 ? count : 0;
    }
    return static_cast<std::size_t>(std::ranges::count(picks, mesh));
}

std::vector<std::size_t> InstanceSet::drawn_meshes() const {
    std::vector<std::size_t> drawn;
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        if (meshes[mesh] && uses(mesh) > 0) {
            drawn.push_back(mesh);
        }
    }
    return drawn;
}

}  // namespace splinecast
