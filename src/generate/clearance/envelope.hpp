// A rectangle swept along a run, as a row of straight cells with mitred ends.
#pragma once

#include <array>
#include <span>

#include "layout/posture.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// The fraction of the tolerance by which cells may stray from the true envelope.
constexpr double cell_error_share = 0.5;

struct Cell {
    Interval stretch;  // The stretch of the line that the cell covers.
    Vec3 start{};
    Vec3 end{};
    Vec3 left{};
    Vec3 up{};
    Vec3 start_normal{};  // The normals of the cell's two end planes. Both point forward.
    Vec3 end_normal{};
    Vec3 turning{};    // The sum of the run's turns before this cell, each as an axis as long as its angle.
    double floor = 0;  // Metres above the line that count as floor.
};

struct Envelope {
    Line line;
    Interval run;
    std::vector<Cell> cells;
    Vec3 turning{};  // The sum of the turns round the whole run, if it is a ring.
};

[[nodiscard]] Envelope envelope_along(const Line& line, const Interval& run, const ClearanceOptions& options);

/// A cell's solid, with a margin taken off its sides, floor and roof.
class CellSolid {
public:
    CellSolid(const Cell& cell, const Vec2& size, double margin);

    [[nodiscard]] Box bounds() const;
    [[nodiscard]] std::vector<std::array<Vec3, 4>> faces() const;

    /// The lengthwise faces that look down. The first two corners of each are at the cell's start.
    [[nodiscard]] std::vector<std::array<Vec3, 4>> undersides() const;

    /// The part of a convex polygon that is inside.
    [[nodiscard]] std::vector<Vec3> clip(std::span<const Vec3> polygon) const;

    /// Widens the stretch to hold the distances along the line of these points.
    void extend(Interval& stretch, const std::vector<Vec3>& points) const;

private:
    struct Plane {
        Vec3 point;
        Vec3 inward;

        [[nodiscard]] double depth(const Vec3& other) const { return glm::dot(other - point, inward); }
    };

    Interval stretch_;
    Plane share_{};  // A point's depth in this plane is its fraction of the way along the cell.
    std::vector<Plane> planes_;
    std::array<std::array<Vec3, 4>, 2> ends_{};  // The corners of each end, in order round it.
};

}  // namespace splinecast
