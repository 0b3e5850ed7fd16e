// What it takes to know how far a tile's flat triangles stray from a bent surface.
#pragma once

#include <cstddef>
#include <vector>

#include "layout/posture.hpp"
#include "mesh/tile/tile.hpp"

namespace splinecast {

struct TileShape {
    TileShape(const Tile& tile, const Widening& widening);

    /// The extreme points of the tile as seen along z.
    std::vector<Vec2> outline;

    /// Edges that run along z, grouped by their faces' normals. Every component is a magnitude.
    struct EdgeGroup {
        Vec3 normal{};
        Vec2 sideways{};  // The most that one of the edges moves in x and in y.
        Vec2 textured{};  // Like `sideways`, but only for the edges that have UVs.
    };
    std::vector<EdgeGroup> edges;

    /// 0 if the tile is a prism, on which an error along the path is only a slide. 1 if such an error shows in full.
    double lengthwise_weight = 0;

    /// A stretch between two planes that no triangle crosses. Such planes are as good as cuts.
    struct Band {
        float low = 0;
        float high = 0;
        float longest_triangle = 0;     // The greatest extent in z of one triangle.
        std::size_t least_crossed = 0;  // A plane through the band cuts at least this many triangles.
    };
    std::vector<Band> bands;  // In order.

    std::size_t most_crossed = 1;  // The most triangles that any plane cuts.
};

}  // namespace splinecast
