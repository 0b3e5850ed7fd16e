// Fills a junction's outlines with triangles.
#pragma once

#include <cstdint>

#include "network/plan/convex.hpp"

namespace splinecast {

/// A constrained Delaunay triangulation's input, and then its result.
struct PlanMesh {
    using Edge = std::array<std::uint32_t, 2>;

    std::vector<Vec2> places;
    std::vector<Edge> border;   // Closed loops, anticlockwise round what is to be filled.
    std::vector<Edge> creases;  // These become edges too.
    std::vector<std::array<std::uint32_t, 3>> triangles;

    /// Adds the places of a loop, and its edges to the border.
    void add_loop(const Polygon& loop);

    /// Sets the triangles, which run anticlockwise. Places outside the border are not used, and where two edges cross a
    /// place is added.
    void fill();
};

}  // namespace splinecast
