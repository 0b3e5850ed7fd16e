// The lines along which earthworks crease the ground: the edges of beds, the toes of banks, and walls.
#pragma once

#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {

/// Adds the lines that lie in or near the region. A bank that is much lower than `tolerance` gets no toe.
void append_breaklines(const CarvedGround& ground, const Rectangle& region, double tolerance, Breaklines& lines);

}  // namespace splinecast
