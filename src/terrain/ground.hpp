// The height of a terrain at each place in plan. A place is an (x, z).
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/plan.hpp"

namespace splinecast {

struct HeightGrid;

/// Lines in plan that a mesh of the ground should have as edges.
struct Breaklines {
    std::vector<Segment> creases;  // The ground bends or ends along these.
    std::vector<Segment> cliffs;   // Its height jumps across these.
};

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

    /// The height that `at` gives, or NaN off the ground. It is the faster of the two.
    [[nodiscard]] virtual double height(const Vec2& place) const { return at(place).value_or(Spot{NAN}).height; }

    /// The fractions of the segment from `from` to `to` at which the ground may crease or end, in order.
    [[nodiscard]] std::vector<double> creases(const Vec2& from, const Vec2& to) const;

    /// The ground as it was before any carving.
    [[nodiscard]] virtual const Ground& original() const { return *this; }

    /// Where a bridge or a tunnel gives a place a second surface, the one that is nearest to `level`.
    [[nodiscard]] virtual std::optional<Spot> nearest(const Vec2& place, double /*level*/) const { return at(place); }

    /// For a walk through these places, which are about a pace apart: the height of the bridge or tunnel that it is on
    /// at each, or NaN. It is empty if the ground has none.
    [[nodiscard]] virtual std::vector<double> decks_along(std::span<const Vec2> /*walk*/) const { return {}; }
    [[nodiscard]] virtual bool has_decks() const { return false; }

    /// The usual distance between the ground's own vertices, and those of them that lie in a region, or near it.
    [[nodiscard]] virtual double spacing() const = 0;
    [[nodiscard]] virtual std::vector<Vec3> vertices_in(const Rectangle& region) const = 0;

    /// The heights that the ground is made of. Null if it is a mesh.
    [[nodiscard]] virtual const HeightGrid* grid() const { return nullptr; }

protected:
    /// Appends the creases of `from + way * fraction` for fractions from `first` to `last`, a range that is within the
    /// ground's bounds. They may repeat, and come in any order.
    virtual void append_creases(const Vec2& from, const Vec2& way, double first, double last,
                                std::vector<double>& shares) const = 0;

private:
    std::string file_;
};

/// How a mesh stands on a line.
struct Footing {
    std::shared_ptr<const Ground> ground;  // Each vertex's height is measured from this ground. Null: from the line.
    double lift = 0;                       // The line's height above the ground.
};

}  // namespace splinecast
