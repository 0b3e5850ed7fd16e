// The ends of a solid tile: the faces that a neighbour buries, and those that close it when it is clipped.
#pragma once

#include "mesh/tile/tile.hpp"

namespace splinecast {

/// The connected patches of faces that lie in the planes of the tile's two ends, and face outward.
[[nodiscard]] std::vector<Cap> find_caps(const Tile& tile);

/// The indices of the caps at one end of `tile` that its neighbour there covers exactly.
[[nodiscard]] std::vector<std::size_t> buried_caps(const Tile& tile, const Tile& neighbour, bool at_far_end);

/// The tile up to a z, which becomes its end. A solid stays one. It may have no triangles left.
[[nodiscard]] Tile clipped(const Tile& tile, float z);

}  // namespace splinecast
