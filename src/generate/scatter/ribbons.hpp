// Paths and their widths in plan, as quadrilaterals that can be searched by distance.
#pragma once

#include "path/curve/interval.hpp"
#include "path/offset/rungs.hpp"
#include "spatial/plan_tree.hpp"
#include "splinecast/network.hpp"

namespace splinecast {

class Ribbons {
public:
    /// The quadrilaterals are within the tolerance of the paths' edges. Corners are mitred, as a road is. What the
    /// junctions pave beside these paths counts as theirs.
    Ribbons(const std::vector<Path>& paths, double tolerance, const std::vector<Junctions>& junctions);

    /// The quadrilaterals of `whole` whose path and stretch pass the test.
    Ribbons(const Ribbons& whole, const std::function<bool(std::size_t, const Interval&)>& keeps);

    struct Nearest {
        double gap = infinity;  // From the nearest edge. It is negative on a ribbon.
        std::size_t path = 0;
        double distance = 0;  // On that path.
        bool is_left = false;
    };

    /// If no ribbon is within `reach`, the gap is infinite.
    [[nodiscard]] Nearest nearest(const Vec2& place, double reach = infinity) const;

    /// Whether the middle line of some closed path goes round the place.
    [[nodiscard]] bool encloses(const Vec2& place) const;

    [[nodiscard]] const Rectangle& bounds() const { return bounds_; }

private:
    struct Rung : PlanRung {
        std::uint32_t path = 0;
        bool is_closed = false;
        bool is_last = false;  // No quadrilateral starts here.
    };

    void plant_tree(const std::function<bool(std::size_t, const Interval&)>& keeps);
    void add_corners(const Network& network, const std::vector<Path>& paths);
    [[nodiscard]] double gap_from(std::size_t quad, const Vec2& place) const;

    std::vector<Rung> rungs_;    // A quadrilateral has the index of its first rung, and ends at the next.
    std::vector<Segment> ends_;  // The two end rungs of each path.
    PlanTree tree_;
    Rectangle bounds_;
};

}  // namespace splinecast
