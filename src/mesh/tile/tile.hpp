// A mesh made ready to repeat along z.
#pragma once

#include <vector>

#include "mesh/mesh_data.hpp"

namespace splinecast {

/// A patch of faces that closes one end of a tile.
struct Cap {
    bool far = false;
    double area = 0;
    Box bounds;
    std::vector<std::pair<std::size_t, std::size_t>> faces;  // Each is a primitive's index, and a triangle's in it.
};

/// Exporters leave rounding noise in a mesh. In a tile, vertices at nearly one z are at just that z.
struct Tile {
    /// Noise as a fraction of a mesh's largest coordinate: about sixteen roundings of a float, or six decimals on a
    /// mesh of half a metre.
    static constexpr double noise_share = 2e-6;

    /// Metres. Ends that match to within this are meant to match: a tenth of a millimetre, and a float's rounding of
    /// it.
    static constexpr double end_slack = 1.01e-4;

    explicit Tile(const MeshData& mesh);

    std::string file;  // Named in messages.
    std::vector<Primitive> primitives;
    std::vector<float> slices;  // Each z that has vertices, in order.
    double start = 0;           // The z range that repeats.
    double end = 0;
    float noise = 0;  // Two z values nearer than this are one.

    double reach = 0;             // The tile's largest coordinate, in absolute value.
    std::vector<float> partings;  // None, or the two x values between its kept edges and its middle.
    bool is_prism = false;        // `repeat_prism` can stand in for cutting the tile.
    std::vector<Cap> caps;        // Empty unless the tile is to be welded.

    [[nodiscard]] std::size_t triangle_count() const { return count_triangles(primitives); }
    [[nodiscard]] double length() const { return end - start; }

    /// The slice within `noise` of z, or else z itself.
    [[nodiscard]] float snapped(float z) const;
};

}  // namespace splinecast
