// Measures vertices from the ground beneath them.
#pragma once

#include "mesh/primitive.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

struct Grounding {
    const Ground& ground;
    Vec3 origin{};     // The point that the vertices are relative to.
    double level = 0;  // The ground's height under the line. It picks a deck, and serves where there is no ground.
    Vec2 aside{};      // The slope is taken this far from a vertex, to choose one side of a crease.
};

/// Raises the vertices from `first` up to `end` by the ground's height, and tilts their normals and tangents to suit.
void ground_vertices(Geometry& geometry, std::size_t first, std::size_t end, const Grounding& grounding);

}  // namespace splinecast
