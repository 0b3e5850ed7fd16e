#include "terrain/earthworks/carved_grid.hpp"

#include <glm/gtc/type_precision.hpp>

#include "core/job.hpp"
#include "core/parallel.hpp"

namespace splinecast {
namespace {

/// The grid that is written, as a scaling of the old ground's grid.
struct Resampling {
    const HeightGrid& source;
    Vec2 cells;
    Vec2 stride;  // Pixels of the source for each of its own.

    [[nodiscard]] Vec2 to_plan(const Vec2& pixel) const { return source.to_plan(pixel * stride); }
    [[nodiscard]] Vec2 to_pixel(const Vec2& place) const { return source.to_pixel(place) / stride; }
};

/// A grid of one cell over a mesh's bounds.
HeightGrid grid_over(const Rectangle& bounds) {
    return plan_grid({1, 1, {0}}, {bounds.min * Vec2(1, -1), scaling_matrix(bounds.size() * Vec2(1, -1))});
}

/// Whether a triangle, in pixels, reaches into the cell that starts at this corner.
bool enters_cell(const std::array<Vec2, 3>& corners, const Vec2& cell) {
    const double turn = plan_cross(corners[1] - corners[0], corners[2] - corners[0]);
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec2 inward = quarter_turned(corners.at((i + 1) % 3) - corners.at(i)) * (turn > 0 ? 1.0 : -1.0);
        if (glm::dot(cell + glm::step(Vec2(0), inward) - corners.at(i), inward) <= 0) {
            return false;
        }
    }
    return true;
}

/// A steep facet, such as a sliver in a fold, is taken as level, since its plane would dig a pit a cell away.
void keep_under(const Triangle& facet, const Resampling& grid, CarvedGrid& result) {
    constexpr double steepest = 2;
    Incline bed(facet);
    if (glm::length(bed.slope) > steepest) {
        bed.point = std::ranges::min(facet, {}, &Vec3::y);
        bed.slope = Vec2(0);
    }
    std::array<Vec2, 3> corners{};
    Rectangle bounds;
    for (std::size_t i = 0; i < 3; ++i) {
        bounds.add(corners.at(i) = grid.to_pixel(in_plan(facet.at(i))));
    }
    const glm::u64vec2 first(glm::clamp(glm::floor(bounds.min), Vec2(0), grid.cells));
    const glm::u64vec2 end(glm::clamp(glm::ceil(bounds.max), Vec2(0), grid.cells));
    for (std::size_t row = first.y; row < end.y; ++row) {
        for (std::size_t column = first.x; column < end.x; ++column) {
            if (!enters_cell(corners, {column, row})) {
                continue;
            }
            for (std::size_t corner = 0; corner < 4; ++corner) {
                const glm::u64vec2 pixel(column + corner % 2, row + corner / 2);
                double& height = result.heights[pixel.y * result.columns + pixel.x];
                height = std::min(height, bed.at(grid.to_plan(pixel)));
            }
        }
    }
}

}  // namespace

CarvedGrid::CarvedGrid(const CarvedGround& ground, std::size_t side) {
    const HeightGrid of_mesh = grid_over(in_plan(ground.bounds()));
    const HeightGrid* own = ground.grid();
    const HeightGrid& source = own != nullptr ? *own : of_mesh;
    const Vec2 cells = side > 0 ? Vec2(static_cast<double>(side - 1)) : source.cells();
    const Resampling grid{source, cells, source.cells() / cells};
    columns = static_cast<std::size_t>(cells.x) + 1;
    rows = static_cast<std::size_t>(cells.y) + 1;
    frame = {source.frame.first, source.frame.steps * scaling_matrix(grid.stride), source.frame.reference};
    heights.resize(columns * rows);
    parallel_for(rows, [&](std::size_t row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const Vec2 place = grid.to_plan({column, row});
            heights[row * columns + column] =
                side > 0 ? ground.height(place) : ground.works().carved(place, source.height_of(column, row));
        }
    });
    ground.works().visit_beds(in_plan(ground.bounds()), [&](const Triangle& facet) {
        stop_if_cancelled();
        keep_under(facet, grid, *this);
    });
}

}  // namespace splinecast
