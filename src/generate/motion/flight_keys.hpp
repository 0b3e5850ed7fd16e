// The points of a path that have times, checked.
#pragma once

#include "generate/motion/motion.hpp"

namespace splinecast {

struct FlightKey {
    std::size_t point = 0;  // The index of the key's point in the file.
    double time = 0;
    Vec3 eye{};
    glm::dquat rotation{};  // The rotation of the animated node itself.
    Vec3 target{};
    Vec3 up{};
};

struct FlightKeys {
    std::vector<FlightKey> keys;  // Two or more. A closed path's last repeats its first.
    bool are_aimed = false;       // If false, the keys have only their times and eyes.
};

/// Throws an Error that names the first key that is out of order, or has no usable orientation.
[[nodiscard]] FlightKeys flight_keys(const PathDescription& path, bool closed, const AnimateOptions& options);

}  // namespace splinecast
