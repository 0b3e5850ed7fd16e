// One junction in plan.
//
// Its roads are taken some way past where they overlap, and united. The corners of that outline are rounded, and each
// arm is then cut back to the further of its two arcs.
#pragma once

#include "network/shape/fillets.hpp"
#include "path/curve/stretches.hpp"

namespace splinecast {

/// A stretch of road that a junction takes. On a closed road it may pass the start.
struct JunctionClaim {
    std::size_t road = 0;
    Interval core;    // It takes at least this.
    Interval window;  // Its corners may reach this far.

    bool operator==(const JunctionClaim& other) const {
        return road == other.road && core.from == other.core.from && core.to == other.core.to &&
               window.from == other.window.from && window.to == other.window.to;
    }
};

struct ShapeRules {
    const Roadmap& map;
    double corner_radius = 0;
    bool is_level = true;                  // Otherwise each arm gets some room to change its slope.
    std::vector<Stretches> folds;          // For each road.
    std::vector<std::array<bool, 2>> met;  // For each road, whether each of its ends is at a node.
};

struct JunctionShape {
    std::vector<RoadStretch> stretches;  // One for each claim.
    std::vector<Outline> outlines;
    std::vector<Fillet> fillets;
    bool fits = true;            // False if a stretch has had to pass its window. The outlines are then of no use.
    bool is_simplified = false;  // Its corners are sharp, and some mouth may not be on its outline.
};

[[nodiscard]] JunctionShape shape_junction(const std::vector<JunctionClaim>& claims, const ShapeRules& rules);

/// Whether a road goes on past this end of a stretch.
[[nodiscard]] bool has_mouth(const Roadmap& map, const RoadStretch& stretch, bool is_far_end);

/// False if the road ends in the stretch, and goes on past its other end.
[[nodiscard]] inline bool goes_through(const Roadmap& map, const RoadStretch& stretch) {
    return has_mouth(map, stretch, false) == has_mouth(map, stretch, true);
}

}  // namespace splinecast
