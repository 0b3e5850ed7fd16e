// A tile, or a stretch of one, and where it lies on the line.
#pragma once

#include <algorithm>
#include <cmath>

#include "mesh/tile/tile.hpp"
#include "path/curve/curve.hpp"

namespace splinecast {

struct Piece {
    double tile_from = 0;  // The distances of the ends of the tile's repeating range.
    double tile_to = 0;
    double from = 0;  // The distances of the piece's own ends, which it shares exactly with its neighbours.
    double to = 0;
    float low = 0;  // The tile's z at the piece's two ends.
    float high = 0;

    /// The piece is a sliver of the tile, spread between the two legs of a corner that is too sharp to mitre.
    bool bevel = false;

    [[nodiscard]] double middle() const { return (from + to) / 2; }

    [[nodiscard]] double stretch(const Tile& tile) const {
        return tile.length() > 0 ? (tile_to - tile_from) / tile.length() : 1;
    }

    /// Where the tile as a whole would put this z. It is exact at the ends of the repeating range.
    [[nodiscard]] double tile_distance(const Tile& tile, double z) const {
        return tile.length() > 0 ? std::lerp(tile_from, tile_to, (z - tile.start) / tile.length()) : tile_from;
    }

    [[nodiscard]] double distance_of(const Tile& tile, double z) const {
        if (z <= low || z >= high) {
            return z <= low ? from : to;
        }
        return std::clamp(tile_distance(tile, z), from, to);
    }

    /// Which side of a kink the slice at this z and distance is on.
    [[nodiscard]] Approach approach_at(float z, double distance) const {
        const bool is_arriving = bevel ? z == low : distance == to;
        return is_arriving ? Approach::arriving : Approach::leaving;
    }

    [[nodiscard]] float z_at(const Tile& tile, double distance) const {
        return tile.snapped(static_cast<float>(tile.start + (distance - tile_from) / stretch(tile)));
    }
};

}  // namespace splinecast
