// Paths and their widths in plan, as quadrilaterals that can be searched by distance.
#pragma once

#include "core/plan.hpp"
#include "path/curve/interval.hpp"
#include "splinecast/box_tree.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

class Ribbons {
public:
    /// The quadrilaterals are within the tolerance of the paths' edges. Corners are mitred, as a road is.
    Ribbons(const std::vector<Path>& paths, double tolerance);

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

    /// A cross-section.
    struct Rung {
        Vec2 left{};
        Vec2 middle{};  // On the path.
        Vec2 right{};
        Vec2 leftward{};  // At a corner it bisects the two sides, so that it parts all that lies beyond.
        double distance = 0;
        std::uint32_t path = 0;
        bool is_closed = false;
    };

private:
    void plant_tree(const std::function<bool(std::size_t, const Interval&)>& keeps);
    void add_path(const Spline& path, std::uint32_t number, double tolerance);
    void add_between(const Spline& path, const Rung& end, double tolerance, int depth);
    void add_mitre(const Rung& leaving);
    [[nodiscard]] double gap_from(std::size_t quad, const Vec2& place) const;

    std::vector<Rung> rungs_;    // A quadrilateral has the index of its first rung, and ends at the next.
    std::vector<Segment> ends_;  // The two end rungs of each path.
    BoxTree tree_;
    Rectangle bounds_;
};

}  // namespace splinecast
