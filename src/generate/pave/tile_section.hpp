// The outline of a tile's end, as seen from above and from below.
#pragma once

#include "mesh/tile/tile.hpp"

namespace splinecast {

struct TileSection {
    /// From the least x to the greatest, with the tile's own vertices. An upright side at either end is left out.
    std::vector<Vec2> top;
    std::vector<Vec2> bottom;
    bool has_underside = false;  // More lies beneath its top than sides that hang from it.

    /// What the top looks like, away from where lines are usually painted.
    Surface surface;
    std::vector<float> attributes;
};

[[nodiscard]] TileSection section_of(const Tile& tile, bool at_far_end);

}  // namespace splinecast
