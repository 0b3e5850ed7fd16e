#include "terrain/height_grid.hpp"

#include <glm/gtc/type_precision.hpp>
#include <glm/matrix.hpp>

namespace splinecast {
namespace {

/// Metres. Over this length a straight line in plan is straight on a map too, to a fraction of a millimetre.
constexpr double straight_on_map = 100;

/// The bounds of a rectangle's image, whose edges may be curved.
Rectangle warped_bounds(const Warp& warp, const Rectangle& rectangle) {
    constexpr int parts_if_curved = 32;
    const int parts = warp.is_affine() ? 1 : parts_if_curved;
    Rectangle bounds;
    for (int row = 0; row <= parts; ++row) {
        for (int column = 0; column <= parts; column += row == 0 || row == parts ? 1 : parts) {
            bounds.add(warp(glm::mix(rectangle.min, rectangle.max, Vec2(column, row) / static_cast<double>(parts))));
        }
    }
    return bounds;
}

/// The pixels from `first` to `last` hold a region.
struct PixelWindow {
    glm::i64vec2 first;
    glm::i64vec2 last;

    PixelWindow(const HeightGrid& grid, const Rectangle& region) {
        const Rectangle pixels = warped_bounds(grid.to_pixel, region);
        first = glm::clamp(glm::floor(pixels.min), Vec2(0), grid.cells());
        last = glm::clamp(glm::ceil(pixels.max), Vec2(0), grid.cells());
    }
};

class GridGround final : public Ground {
public:
    GridGround(HeightGrid grid, std::string file)
        : Ground(std::move(file)), grid_(std::move(grid)), cells_(grid_.cells()), slack_(cells_ * rounding) {
        float least = std::numeric_limits<float>::infinity();
        float most = -least;
        for (const float value : grid_.raster.values) {
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        plan_ = warped_bounds(grid_.to_plan, {Vec2(0), cells_});
        near_ = plan_.grown(glm::length(plan_.size()) * straying);
        bounds_ = {at_height(plan_.min, grid_.base + grid_.unit * least),
                   at_height(plan_.max, grid_.base + grid_.unit * most)};
    }

    [[nodiscard]] Box bounds() const override { return bounds_; }
    [[nodiscard]] const HeightGrid* grid() const override { return &grid_; }

    [[nodiscard]] std::optional<Spot> at(const Vec2& place) const override {
        const Spot spot = spot_in_pixels(place);
        return std::isnan(spot.height) ? std::nullopt
                                       : std::optional(Spot{spot.height, spot.slope * grid_.to_pixel.rates(place)});
    }

    [[nodiscard]] double height(const Vec2& place) const override { return spot_in_pixels(place).height; }

    [[nodiscard]] double spacing() const override {
        return std::sqrt(std::abs(glm::determinant(grid_.to_plan.rates(cells_ / 2.0))));
    }

    [[nodiscard]] std::vector<Vec3> vertices_in(const Rectangle& region) const override {
        const PixelWindow window(grid_, region);
        const glm::i64vec2 size = window.last - window.first + std::int64_t{1};
        std::vector<Vec3> vertices;
        vertices.reserve(static_cast<std::size_t>(size.x * size.y));
        for (std::int64_t row = window.first.y; row <= window.last.y; ++row) {
            for (std::int64_t column = window.first.x; column <= window.last.x; ++column) {
                const double own = grid_.height_of(static_cast<std::size_t>(column), static_cast<std::size_t>(row));
                vertices.push_back(at_height(grid_.to_plan(Vec2(column, row)), own));
            }
        }
        return vertices;
    }

protected:
    void append_creases(const Vec2& from, const Vec2& way, double first, double last,
                        std::vector<double>& shares) const override {
        if (!grid_.to_pixel.is_affine() && glm::length(way) * (last - first) > straight_on_map) {
            append_creases(from, way, first, (first + last) / 2, shares);
            append_creases(from, way, (first + last) / 2, last, shares);
            return;
        }
        const Vec2 start = grid_.to_pixel(from + way * first);
        const Vec2 end = grid_.to_pixel(from + way * last);
        for (int axis = 0; axis < 2; ++axis) {
            const auto [low, high] = std::minmax({start[axis], end[axis]});
            const double share_per_line = (last - first) / (end[axis] - start[axis]);
            for (auto line = static_cast<std::int64_t>(std::floor(low)) + 1; static_cast<double>(line) < high; ++line) {
                shares.push_back(first + (static_cast<double>(line) - start[axis]) * share_per_line);
            }
        }
    }

private:
    static constexpr double rounding = 1e-6;  // A fraction of the terrain's size, since vertices are floats.
    static constexpr double straying = 0.01;  // A fraction of its size. Further out, the warp means nothing.

    /// The height, which may be NaN, and the rise for each pixel.
    [[nodiscard]] Spot spot_in_pixels(const Vec2& place) const {
        const Vec2 given = grid_.to_pixel(place);
        const Vec2 pixel = glm::clamp(given, Vec2(0), cells_);
        const Vec2 beyond = glm::abs(given - pixel);
        if (!(beyond.x <= slack_.x && beyond.y <= slack_.y) || !near_.meets({place, place})) {
            return {NAN};
        }
        Spot spot = in_cell(pixel, pixel);
        for (int corner = 0; corner < 4 && std::isnan(spot.height); ++corner) {  // The rim of a void is on the ground.
            spot = in_cell(pixel + slack_ * Vec2(corner % 2 == 0 ? 1 : -1, corner < 2 ? 1 : -1), pixel);
        }
        return spot;
    }

    [[nodiscard]] Spot in_cell(const Vec2& inner, const Vec2& pixel) const {
        const glm::u64vec2 cell(glm::i64vec2(glm::clamp(inner, Vec2(0), cells_ - 1.0)));
        const Vec2 share = pixel - Vec2(glm::i64vec2(cell));
        const Vec2 first(grid_.height_of(cell.x, cell.y), grid_.height_of(cell.x + 1, cell.y));
        const Vec2 second(grid_.height_of(cell.x, cell.y + 1), grid_.height_of(cell.x + 1, cell.y + 1));
        const Vec2 down = second - first;
        const Vec2 row = first + down * share.y;
        return {row.x + (row.y - row.x) * share.x, {row.y - row.x, down.x + (down.y - down.x) * share.x}};
    }

    HeightGrid grid_;
    Vec2 cells_;
    Vec2 slack_;
    Rectangle plan_;
    Rectangle near_;
    Box bounds_;
};

bool is_ground_cell(const HeightGrid& grid, const glm::i64vec2& cell) {
    const glm::u64vec2 at(cell);
    const glm::u64vec2 cells(grid.cells());
    return at.x < cells.x && at.y < cells.y &&
           !std::isnan(grid.height_of(at.x, at.y) + grid.height_of(at.x + 1, at.y) + grid.height_of(at.x, at.y + 1) +
                       grid.height_of(at.x + 1, at.y + 1));
}

/// Appends the rims on one line of the grid, from the pixel `start` for `count` cells along an axis.
void append_rims(const HeightGrid& grid, glm::i64vec2 start, int axis, std::int64_t count, std::vector<Segment>& rims) {
    glm::i64vec2 along(0);
    along[axis] = 1;
    const glm::i64vec2 across(along.y, along.x);
    int last_side = 0;
    for (glm::i64vec2 cell = start; cell[axis] < start[axis] + count; cell += along) {
        const int side = (is_ground_cell(grid, cell) ? 1 : 0) - (is_ground_cell(grid, cell - across) ? 1 : 0);
        if (side != 0) {
            const Vec2 end = grid.to_plan(Vec2(cell + along));
            if (side != last_side ||
                (!grid.to_plan.is_affine() && glm::distance(rims.back()[0], end) > straight_on_map)) {
                rims.push_back({grid.to_plan(Vec2(cell)), end});
            }
            rims.back()[1] = end;
        }
        last_side = side;
    }
}

}  // namespace

HeightGrid plan_grid(Raster raster, MapFrame frame) {
    const glm::dmat2 north_to_z = scaling_matrix({1, -1});
    const Vec2 first = north_to_z * frame.first;
    const glm::dmat2 steps = north_to_z * frame.steps;
    return {std::move(raster), {Vec2(0), steps, first}, {first, glm::inverse(steps), Vec2(0)}, std::move(frame)};
}

std::shared_ptr<const Ground> grid_ground(HeightGrid grid, std::string file) {
    return std::make_shared<const GridGround>(std::move(grid), std::move(file));
}

std::vector<Segment> rims_of(const HeightGrid& grid, const Rectangle& region) {
    const PixelWindow window(grid, region);
    const bool has_voids = std::ranges::any_of(grid.raster.values, [](float value) { return std::isnan(value); });
    std::vector<Segment> rims;
    for (int axis = 0; axis < 2; ++axis) {
        const int other = 1 - axis;
        for (glm::i64vec2 start = window.first; start[other] <= window.last[other]; ++start[other]) {
            if (has_voids || start[other] == window.first[other] || start[other] == window.last[other]) {
                append_rims(grid, start, axis, window.last[axis] - window.first[axis], rims);
            }
        }
    }
    return rims;
}

}  // namespace splinecast
