// How much earth is moved.
#pragma once

#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {

/// Cubic metres.
struct Volumes {
    double cut = 0;
    double fill = 0;
};

/// The volumes between the carved ground and the old, to about a thousandth.
[[nodiscard]] Volumes volumes_of(const CarvedGround& ground);

}  // namespace splinecast
