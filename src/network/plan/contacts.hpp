// Where roads overlap in plan, and whether they meet there or only pass over each other.
#pragma once

#include "network/plan/nodes.hpp"

namespace splinecast {

struct Contacts {
    /// Stretches that are paved together. Each is on its road's first lap.
    std::vector<std::array<RoadStretch, 2>> meetings;

    /// Where the paths themselves cross in a meeting, away from their ends.
    std::vector<std::array<RoadPlace, 2>> crossings;

    /// A place in each region where roads lie over each other without meeting.
    std::vector<std::array<RoadPlace, 2>> flyovers;

    /// For each road, where it overlaps itself inside a corner or a tight bend. No junction may end there.
    std::vector<std::vector<Interval>> folds;
};

/// Throws if the overlaps pass their limit.
[[nodiscard]] Contacts find_contacts(const Roadmap& map, const std::vector<RoadNode>& nodes, double snap);

}  // namespace splinecast
