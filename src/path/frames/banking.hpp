// The lean that cancels the sideways force on a rider.
#pragma once

#include "path/curve/channel.hpp"
#include "path/frames/frames.hpp"

namespace splinecast {

/// Metres between the keys of `banking`.
[[nodiscard]] double banking_step(double length, double speed);

/// Radians of roll at `speed` metres a second, smoothed over about a second of travel.
[[nodiscard]] Channel banking(const Curve& curve, const Frames& frames, double speed);

}  // namespace splinecast
