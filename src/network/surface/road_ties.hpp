// The places at which a network's roads must have one height.
#pragma once

#include "network/plan/contacts.hpp"
#include "network/shape/junction_shape.hpp"
#include "path/grade/ties.hpp"

namespace splinecast {

/// Where paths end on each other or cross. A road that goes through keeps its height, and one that ends comes to it.
/// Otherwise the wider moves less.
[[nodiscard]] std::vector<Tie> meeting_ties(const Roadmap& map, const std::vector<RoadNode>& nodes,
                                            const Contacts& contacts);

/// Two roads that part at a shallow angle are each level across, so on a hillside there would be a cliff between them.
/// They are given one height at the arc of their nose, and at intervals back from there while they run together. A road
/// that ends on a banked one is tied to its edge.
[[nodiscard]] std::vector<Tie> edge_ties(const Roadmap& map, const std::vector<RoadNode>& nodes,
                                         const std::vector<JunctionShape>& shapes);

}  // namespace splinecast
