// The roads of a network in plan, as convex cells that can be searched. A road is a path with its width.
#pragma once

#include "network/plan/convex.hpp"
#include "path/curve/interval.hpp"
#include "path/offset/rungs.hpp"
#include "spatial/plan_tree.hpp"

namespace splinecast {

/// Metres. Roads that are further apart in height do not meet.
constexpr double greatest_step = 2;

/// Metres that an outline in plan may lie from the true edge.
constexpr double outline_tolerance = 0.004;

struct RoadPlace {
    std::size_t road = 0;
    double distance = 0;
};

struct RoadStretch {
    std::size_t road = 0;
    Interval along;
};

/// The part of a road from one rung to the next, or a patch that paves a corner beside it.
struct RoadCell {
    Polygon outline;  // It is convex, but for that of an arc's patch, which is a fan round its first corner.
    std::size_t road = 0;
    Interval along;  // It has no length in a mitre or a patch.
    Segment middle{};
    Vec2 heights{};                  // Of the path as it was given, at each end.
    std::array<Segment, 2> rungs{};  // Each runs from left to right.
    bool is_patch = false;

    /// How far a place is from the first rung to the second, from 0 to 1.
    [[nodiscard]] double share_at(const Vec2& place) const;
    [[nodiscard]] double distance_at(double share) const { return std::lerp(along.from, along.to, share); }
    [[nodiscard]] double height_at(double share) const { return std::lerp(heights.x, heights.y, share); }
};

class Roadmap {
public:
    /// With `is_draped`, the paths' own heights are to be replaced, and so part none of them.
    Roadmap(std::vector<Path> paths, bool is_draped);

    [[nodiscard]] const std::vector<Path>& paths() const { return paths_; }
    [[nodiscard]] const Spline& path(std::size_t road) const { return paths_[road].spline(); }
    [[nodiscard]] const std::vector<RoadCell>& cells() const { return cells_; }

    /// Calls the visitor with the index of each cell whose bounds meet the region.
    template <typename Visitor>
    void visit(const Rectangle& region, const Visitor& visitor) const {
        tree_.visit(region, visitor);
    }

    /// At an open road's end this is the rung as `cut_corner` left it.
    [[nodiscard]] PlanRung rung_at(const RoadPlace& place, Approach approach) const;
    [[nodiscard]] double width_at(const RoadPlace& place) const;

    /// A stretch of a closed road may pass its start, and then the distances go on rising.
    [[nodiscard]] std::vector<PlanRung> rungs_over(const RoadStretch& stretch) const;

    /// How far two of the paths' own heights count as apart.
    [[nodiscard]] double step_between(double first, double second) const { return is_draped_ ? 0 : second - first; }

    /// Whether the roads' tags put two places on one level.
    [[nodiscard]] bool share_level(const RoadPlace& a, const RoadPlace& b) const;

    /// Cuts a corner off an open road, from the middle of its end to its edge `length` from there. The cells change at
    /// the next `add_patches`.
    void cut_corner(const RoadPlace& end, bool is_left, double length);

    [[nodiscard]] RoadCell patch(Polygon outline, const RoadPlace& beside) const;

    /// Adds to the patches, and makes the roads' own cells anew.
    void add_patches(std::vector<RoadCell> patches);

private:
    std::vector<Path> paths_;
    bool is_draped_;
    std::vector<std::vector<PlanRung>> rungs_;
    std::vector<RoadCell> cells_;
    PlanTree tree_;
};

/// The loops whose winding numbers add up to those of the cells between these rungs: one, or for a ring two.
[[nodiscard]] std::vector<Polygon> outline_of(const std::vector<PlanRung>& rungs, bool is_ring);

}  // namespace splinecast
