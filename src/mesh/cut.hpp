// Cutting triangles with planes of constant z.
#pragma once

#include <compare>
#include <tuple>
#include <vector>

#include "mesh/primitive.hpp"

namespace splinecast {

/// A stretch of a tile, and where it is cut. All of a tile's materials get the same one, so they still meet.
struct Cutting {
    std::vector<float> planes;    // In order. The first and the last bound the stretch that is kept.
    bool keeps_far_faces = true;  // Those that lie in the last plane. False when the next stretch has them.

    bool operator<(const Cutting& other) const {
        return std::tie(planes, keeps_far_faces) < std::tie(other.planes, other.keeps_far_faces);
    }
};

/// Triangles that shared an edge still do. The result may hold vertices that no triangle uses.
[[nodiscard]] Geometry cut_geometry(const Geometry& geometry, const Cutting& cutting);

}  // namespace splinecast
