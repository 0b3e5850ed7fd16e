#include "model/instances.hpp"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

namespace splinecast {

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
