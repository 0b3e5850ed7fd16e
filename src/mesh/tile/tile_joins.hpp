// Where one tile meets the next: making their ends match, and shading across the join.
#pragma once

#include <span>

#include "mesh/tile/tile.hpp"

namespace splinecast {

/// Makes the outlines at all the tiles' ends exactly the same wherever they nearly are, so that neighbours leave no
/// crack. Triangles that have no area are then removed.
void match_end_outlines(std::vector<Tile>& tiles);

/// One end of a tile that other tiles are joined to.
struct JoinedEnd {
    Tile* tile = nullptr;
    bool far = false;
};

/// Recomputes the generated normals at these ends, this time from the faces on both sides of the join.
void smooth_joins(std::span<const JoinedEnd> ends);

/// The edges, in x and y, at which a tile's lengthwise faces stop at each of its ends. They are in order.
struct TileRims {
    explicit TileRims(const Tile& tile);

    std::vector<std::array<float, 4>> near;
    std::vector<std::array<float, 4>> far;
};

}  // namespace splinecast
