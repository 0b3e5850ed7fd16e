// The height of a terrain at each place in plan. A place is an (x, z).
#pragma once

#include <memory>

#include "spatial/world.hpp"

namespace splinecast {

inline Vec2 in_plan(const Vec3& point) {
    return {point.x, point.z};
}

/// A terrain's surface. It is immutable, and may be used from many threads.
class Ground {
public:
    struct Spot {
        double height = 0;
        Vec2 slope{};  // Metres up for each metre of x, and of z.
    };

    /// `file` is named in warnings.
    explicit Ground(std::string file) : file_(std::move(file)) {}
    Ground(const Ground&) = delete;
    Ground& operator=(const Ground&) = delete;
    virtual ~Ground() = default;

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] virtual Box bounds() const = 0;

    /// The highest surface there. Nothing if the place is off the ground.
    [[nodiscard]] virtual std::optional<Spot> at(const Vec2& place) const = 0;

    /// The fractions of the segment from `from` to `to` at which the ground may crease or end, in order.
    [[nodiscard]] std::vector<double> creases(const Vec2& from, const Vec2& to) const;

private:
    /// Appends the creases of `from + way * fraction` for fractions from `first` to `last`, a range that is within the
    /// ground's bounds. They may repeat, and come in any order.
    virtual void append_creases(const Vec2& from, const Vec2& way, double first, double last,
                                std::vector<double>& shares) const = 0;

    std::string file_;
};

/// How a mesh stands on a line.
struct Footing {
    std::shared_ptr<const Ground> ground;  // Each vertex's height is measured from this ground. Null: from the line.
    double lift = 0;                       // The line's height above the ground.
};

/// Heights from 0 to 65,535, row by row from -Z, with at least one in each direction.
struct Heightmap {
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::shared_ptr<const std::uint16_t> levels;
};

/// A ground from a heightmap that fills `box`. The outer pixels' centres are on the box's edges, and heights are
/// bilinear between them.
[[nodiscard]] std::shared_ptr<const Ground> heightmap_ground(Heightmap map, const Box& box, std::string file);

/// A ground from a mesh. `world` must have at least one triangle.
[[nodiscard]] std::shared_ptr<const Ground> mesh_ground(World world, std::string file);

}  // namespace splinecast
