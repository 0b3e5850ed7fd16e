// The triangles of several parts as one table of corners, with their vertices' attributes.
#pragma once

#include "mesh/primitive.hpp"

namespace splinecast {

constexpr Index no_index = ~Index{0};

/// Corners are numbered three to a face. A corner also names the half-edge that leaves it.
constexpr Index next_corner(Index corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

constexpr Index previous_corner(Index corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

/// Vertices and corners are numbered through all the parts.
struct CornerTable {
    // For each corner:
    std::vector<Index> vertices;
    std::vector<Index> twins;  // The half-edge that runs the other way, or `no_index` if none does.

    // For each vertex:
    std::vector<Index> part_of;
    std::size_t width = 0;
    std::vector<float> attributes;  // `width` of them. A part with fewer has zeros for the rest.
};

}  // namespace splinecast
