// Turns an eye toward a target in each frame.
#pragma once

#include "generate/motion/motion.hpp"

namespace splinecast {

struct Sight {
    Vec3 toward{};  // From the eye to its target. It may be zero.
    Vec3 up{};      // It may be zero, or lie along `toward`.
};

/// Sets the moments' rotations. Where a sight's `toward` and `up` are parallel the view would spin round at once, so it
/// is eased through instead.
void aim_moments(const std::vector<Sight>& sights, const AnimateOptions& options, std::vector<Motion::Moment>& moments);

/// Turns the moments toward the options' target, if they have one.
void look_at_target(const AnimateOptions& options, std::vector<Motion::Moment>& moments);

}  // namespace splinecast
