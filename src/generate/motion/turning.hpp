// Rotations through timed keys, with no jump in the rate of turn.
#pragma once

#include <vector>

#include <glm/ext/quaternion_double.hpp>

#include "core/geometry.hpp"

namespace splinecast {

class Turning {
public:
    /// Two keys or more, with times that increase and rotations of unit length. A loop's last repeats its first.
    Turning(std::vector<double> times, std::vector<glm::dquat> rotations, bool loops);

    [[nodiscard]] glm::dquat at(double time) const;

private:
    std::vector<double> times_;
    std::vector<glm::dquat> rotations_;
    std::vector<Vec3> rates_;  // The angular velocity at each key, in world space and radians a second.
};

}  // namespace splinecast
