// A stretch of a curve over which one rule gives the frame.
#pragma once

#include <cstddef>

namespace splinecast {

/// A zone lasts until the next zone's first step.
struct Zone {
    enum class Kind {
        level,  // The level frame, turned by `start_angle`.
        eased,  // The transported frame, turned by an angle that eases from the start's to the end's.
        even,   // The transported frame, turned by an angle that changes linearly between the two.
    };

    Kind kind = Kind::level;
    std::size_t first_step = 0;
    double from = 0;  // The distances at which the two angles hold.
    double to = 0;
    double start_angle = 0;  // Radians.
    double end_angle = 0;
};

}  // namespace splinecast
