// A mesh made ready to repeat along z.
#pragma once

#include <vector>

#include "mesh/mesh_data.hpp"

namespace splinecast {

/// Exporters leave rounding noise in a mesh. In a tile, vertices at nearly one z are at just that z, and the outline
/// at the far end is exactly the near one wherever they nearly match, so that neighbours leave no crack.
struct Tile {
    explicit Tile(const MeshData& mesh);

    std::vector<Primitive> primitives;
    std::vector<float> slices;  // Each z that has vertices, in order.
    double start = 0;           // The z range that repeats.
    double end = 0;
    float noise = 0;  // Two z values nearer than this are one.

    [[nodiscard]] double length() const { return end - start; }

    /// The slice within `noise` of z, or else z itself.
    [[nodiscard]] float snapped(float z) const;
};

}  // namespace splinecast
