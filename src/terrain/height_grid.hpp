// The ground as a grid of heights: a heightmap, or an elevation model from a map.
#pragma once

#include "terrain/ground.hpp"
#include "terrain/warp.hpp"

namespace splinecast {

/// Values row by row, with at least one in each direction. NaN is a pixel with no data.
struct Raster {
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::vector<float> values;
};

/// Where a raster lies in the coordinates of its own file: metres east and north, or longitude and latitude.
struct MapFrame {
    Vec2 first{};           // The centre of the first pixel.
    glm::dmat2 steps{1};    // Its columns lead to the next pixel in a row, and to the next row.
    std::string reference;  // The coordinate system as a .prj file gives it. Empty: plain metres.

    [[nodiscard]] Vec2 at(const Vec2& pixel) const { return first + steps * pixel; }
};

/// A pixel's coordinates are its column and its row, and whole numbers are at its centre.
struct HeightGrid {
    Raster raster;
    Warp to_plan;
    Warp to_pixel;
    MapFrame frame;

    double base = 0;  // A height is `base + value * unit`.
    double unit = 1;
    bool has_16_bit_scale = false;  // Values run from 0 to 65,535, as the options scaled them.

    /// For a grid that was placed on the Earth: the longitude and latitude of a place in plan.
    std::function<Vec2(const Vec2&)> to_lon_lat;

    /// Whether the file says where it lies, as a survey does and a picture does not.
    bool is_survey = false;

    /// The last pixel's coordinates. A single row or column is stretched over one cell.
    [[nodiscard]] Vec2 cells() const { return glm::max(Vec2(raster.columns, raster.rows) - 1.0, 1.0); }

    [[nodiscard]] double height_of(std::size_t column, std::size_t row) const {
        return base + unit * raster.values[std::min(row, raster.rows - 1) * raster.columns +
                                           std::min(column, raster.columns - 1)];
    }
};

/// A grid whose values are metres, and whose frame is in metres east and north.
[[nodiscard]] HeightGrid plan_grid(Raster raster, MapFrame frame);

/// The ground reaches to the outer pixels' centres, and is bilinear between pixels. A cell is off the ground if any of
/// its corners has no data.
[[nodiscard]] std::shared_ptr<const Ground> grid_ground(HeightGrid grid, std::string file);

/// The lines in or near a region along which the grid's ground ends.
[[nodiscard]] std::vector<Segment> rims_of(const HeightGrid& grid, const Rectangle& region);

}  // namespace splinecast
