// Keeps what stands beside one road off all the others.
#pragma once

#include "network/network.hpp"

namespace splinecast {

/// The stretches of a line, by its own arc length, over which a mesh would lie on a road. The mesh spans `across`, to
/// the left of the line, and the part of it that is on its own road does not count. Nor does any, where a line that
/// follows no side is on that road.
[[nodiscard]] std::vector<Interval> stretches_on_roads(const Network& network, const Line& line, const Offset& offset,
                                                       const Vec2& across);

/// Such stretches of one line, as stretches of another that is nearer to their path. They gain those for which the
/// outer line has no room, but for corners that are short enough for a mesh of this width to be trimmed.
[[nodiscard]] std::vector<Interval> carried_over(std::vector<Interval> stretches, const Line& outer, const Line& inner,
                                                 double width);

}  // namespace splinecast
