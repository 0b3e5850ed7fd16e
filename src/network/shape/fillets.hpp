// Rounds the corners at which one road's kerb meets another's.
//
// Each arc touches both kerbs equally far from their corner. Between straight kerbs it is a circle's. Between curved
// ones it is two arcs that join smoothly, a biarc, with about that radius.
#pragma once

#include <functional>

#include "network/shape/outline.hpp"

namespace splinecast {

struct Fillet {
    Vec2 corner{};
    double turn = 0;                            // Radians, of the kerb at the corner.
    std::array<RoadEdges::Found, 2> at_corner;  // On the kerb that arrives, and on the one that leaves.
    std::array<RoadEdges::Found, 2> tangents;
    Polygon arc;  // Empty if the corner stays sharp.
};

struct FilletRules {
    const Roadmap& map;
    const RoadEdges& edges;
    double radius = 0;
    std::function<bool(const Segment&, const RoadPlace&)> is_taken;  // Whether another road, near this one, is there.
};

/// The furthest from its corner that an arc starts. So at under 28 degrees it gets a smaller radius.
[[nodiscard]] inline double longest_tangent(double radius) {
    return 4 * radius;
}

/// The outlines' mouths and dead ends must be marked. Gives every corner between two roads, rounded or not.
[[nodiscard]] std::vector<Fillet> round_corners(std::vector<Outline>& outlines, const FilletRules& rules);

}  // namespace splinecast
