// The carved ground as a grid of heights, for an engine that keeps its own terrain.
#pragma once

#include "terrain/earthworks/carved_ground.hpp"
#include "terrain/height_grid.hpp"

namespace splinecast {

/// Heights in metres, on the old ground's own grid, or with `side` above 0 on one of that many pixels a side over the
/// same extent. A mesh needs a `side`. Each corner of a cell that a bed crosses is on or under the plane of that bed,
/// so no way of interpolating the corners covers it.
struct CarvedGrid {
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::vector<double> heights;  // NaN off the ground.
    MapFrame frame;

    CarvedGrid(const CarvedGround& ground, std::size_t side);
};

}  // namespace splinecast
