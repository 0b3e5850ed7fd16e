// Which stretches of road make up each junction.
//
// Stretches that overlap start as one junction. All are then shaped, and any two that leave too little road between
// them become one, as does a dead end that is too short. That is done in rounds, each for all junctions at once, so the
// order of the roads decides nothing.
#pragma once

#include "network/plan/contacts.hpp"
#include "network/shape/junction_shape.hpp"

namespace splinecast {

/// Each junction's stretches are in order of rank: the widest road first, and one that goes through before one that
/// ends. A stretch of a closed road may start before 0, or end past the road's length.
[[nodiscard]] std::vector<JunctionShape> shape_junctions(const Roadmap& map, const std::vector<RoadNode>& nodes,
                                                         const Contacts& contacts, double corner_radius, bool is_level);

}  // namespace splinecast
