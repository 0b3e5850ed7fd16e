// Makes the square ends of roads fit together at their nodes.
//
// A node's arms are sorted by angle. Where the edges of two neighbours would cross only if one went on, a patch carries
// it there: so an outer corner is mitred, and a change of width tapers. A corner that would stick out through a
// narrower road is cut off.
#pragma once

#include "network/plan/nodes.hpp"

namespace splinecast {

void fit_ends(Roadmap& map, const std::vector<RoadNode>& nodes);

}  // namespace splinecast
