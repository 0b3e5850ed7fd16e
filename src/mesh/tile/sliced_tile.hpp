// A cut tile with its vertices grouped by z, laid out for the bending loop.
#pragma once

#include <array>
#include <vector>

#include "mesh/processing/cut.hpp"
#include "mesh/tile/tile.hpp"

namespace splinecast {

/// One array for each component, so that the loop over a slice vectorises.
struct SlicedPrimitive {
    /// So many values may be read from any vertex on. Each array that is not empty ends in zeros to allow that.
    static constexpr std::size_t padding = 8;

    std::vector<float> x;
    std::vector<float> y;
    std::array<std::vector<float>, 3> normal;
    std::array<std::vector<float>, 4> tangent;
    std::vector<float> attributes;
    std::vector<Index> indices;
    std::vector<Index> group_starts;  // The first vertex of each of the tile's groups, and then the count.

    [[nodiscard]] Counts counts() const { return {x.empty() ? 0 : x.size() - padding, indices.size() / 3}; }
};

/// The index of the strip that x is in, among those between a tile's partings. An x on a parting belongs to the edge
/// strip, which keeps its shape.
[[nodiscard]] int strip_number(const std::vector<float>& partings, float x);

struct SlicedTile {
    SlicedTile(const Tile& tile, const Cutting& cutting);

    /// The vertices that one section places: a z, and which of the strips between the tile's partings they are in.
    using Group = std::pair<float, int>;

    std::vector<Group> groups;                // In order.
    std::vector<SlicedPrimitive> primitives;  // One for each of the tile's primitives. Any may be empty.
};

}  // namespace splinecast
