// A cut tile with its vertices grouped by z, laid out for the bending loop.
#pragma once

#include <array>
#include <vector>

#include "mesh/block_source.hpp"
#include "mesh/cut.hpp"
#include "mesh/tile.hpp"

namespace splinecast {

/// One array for each component, so that the loop over a slice vectorises.
struct SlicedPrimitive {
    std::vector<float> x;
    std::vector<float> y;
    std::array<std::vector<float>, 3> normal;
    std::array<std::vector<float>, 4> tangent;
    std::vector<float> attributes;
    std::vector<Index> indices;
    std::vector<Index> slice_starts;  // The first vertex of each of the tile's slices, and then the count.

    [[nodiscard]] Counts counts() const { return {x.size(), indices.size() / 3}; }
};

struct SlicedTile {
    SlicedTile(const Tile& tile, const Cutting& cutting);

    std::vector<float> slices;
    std::vector<SlicedPrimitive> primitives;  // One for each of the tile's. Any may be empty.
};

}  // namespace splinecast
