// One face of a junction, its top or its underside, which meets that face of each arm.
//
// The network's surface is at the level of the paths. Each place is moved from there as the arms' cross-sections are at
// the same distance from their edges, with the nearer arms counting for more. So a crown runs into the junction. Where
// a cross-section has a crease near its edge, as at a kerb, a line of vertices carries that round the corners.
#pragma once

#include <map>

#include "network/surface/junction.hpp"

namespace splinecast {

struct JunctionFace {
    std::vector<Vec3> positions;
    std::vector<std::array<std::uint32_t, 3>> triangles;  // Anticlockwise in plan.
    std::vector<std::uint32_t> rim;                       // The vertex at each of the outlines' points, in their order.
};

struct FaceOptions {
    /// For some of the junction's mouths, by their ends' numbers: the arm's own vertices, from right to left.
    std::map<std::size_t, const std::vector<Vec3>*> arms;
    /// For the rest: the cross-section as fractions of the width from its right edge, and heights over the path.
    std::vector<Vec2> usual;
    const Ground* ground = nullptr;  // Heights are over this, and not over the paths.
};

[[nodiscard]] JunctionFace face_of(const Junction& junction, const Roadmap& map, const FaceOptions& options);

}  // namespace splinecast
