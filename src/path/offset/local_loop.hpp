// Distinguishes the loop that a tight bend makes in an offset line from a stretch that only seems to cross itself.
#pragma once

#include <span>

#include "path/offset/offset_legs.hpp"

namespace splinecast {

/// `loop` is the legs from a crossing round to the same crossing, as seen along `axis`. It is local if every part of it
/// either runs backward, or has no room: it lies within the offset of another part of the path beside the loop.
[[nodiscard]] bool is_local_loop(const OffsetTrace& trace, std::span<const Leg> loop, const Vec3& axis);

}  // namespace splinecast
