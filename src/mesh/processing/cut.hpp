// Cutting triangles with planes of constant z.
#pragma once

#include <compare>
#include <tuple>
#include <vector>

#include "mesh/primitive.hpp"

namespace splinecast {

/// A stretch of a tile, and where it is cut. All of a tile's materials get the same one, so they still meet.
struct Cutting {
    std::vector<float> planes;    // The z values, in order. The first and last bound the stretch that is kept.
    bool keeps_far_faces = true;  // Keep the faces in the last plane. False when the next stretch has them.

    std::vector<std::size_t> dropped_caps;  // Indices into the tile's caps, which are left out before cutting.

    bool operator<(const Cutting& other) const {
        return std::tie(planes, keeps_far_faces, dropped_caps) <
               std::tie(other.planes, other.keeps_far_faces, other.dropped_caps);
    }
};

/// Cuts the geometry at each plane. Triangles that shared an edge still do. The result may hold vertices that no
/// triangle uses.
[[nodiscard]] Geometry cut_geometry(const Geometry& geometry, const Cutting& cutting);

/// A plane that cuts a flat quad leaves a vertex on its diagonal. This removes such vertices from the rim at z, so that
/// it has the same points as the rim of an uncut tile. Points within `noise` of a straight line are on it.
void simplify_rim(Geometry& geometry, float z, double noise);

/// Repeats a prism's triangles between each two neighbouring planes. Its vertices must come in pairs at its two ends.
/// Cutting it instead would also cut every diagonal, and give twice as many triangles.
[[nodiscard]] Geometry repeat_prism(const Geometry& prism, const std::vector<float>& planes);

}  // namespace splinecast
