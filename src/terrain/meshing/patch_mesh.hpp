// The mesh of one patch of ground.
//
// It starts from the patch's breaklines. Then the place that is furthest from the mesh becomes a vertex, again and
// again, as in Garland and Heckbert, 1995. The vertices on a border depend on that border alone, so two neighbours
// choose the same ones, and there is no crack between them.
#pragma once

#include "terrain/meshing/gauge.hpp"

namespace splinecast {

struct PatchMesh {
    LatticePoint low{};
    LatticePoint high{};
    std::size_t chunk = 0;

    std::vector<LatticePoint> points;
    std::vector<double> heights;
    std::vector<Triangulation::Corners> triangles;  // Anticlockwise in plan, which faces down.

    [[nodiscard]] bool is_on_border(const LatticePoint& point) const {
        return point.x == low.x || point.x == high.x || point.y == low.y || point.y == high.y;
    }
};

/// Triangles that are off the ground are left out. A vertex on the border may have been lowered to clear a bed, and the
/// neighbour's must then be lowered to match. `on_vertex` is called as each inner vertex is added, and may throw.
[[nodiscard]] PatchMesh mesh_patch(const GroundPatch& patch, const GroundGauge& gauge,
                                   const std::function<void()>& on_vertex);

}  // namespace splinecast
