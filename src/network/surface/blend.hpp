// A junction's height at each place: a blend of the planes of its roads, as in Shepard's interpolation.
//
// Each sample of a road counts for less with distance, so a road keeps its own grade and roll away from the others. A
// mouth's weight grows without bound toward it, so the surface arrives at each arm's height.
#pragma once

#include "path/offset/line.hpp"
#include "spatial/plan_tree.hpp"

namespace splinecast {

/// A road's station, by a distance on its path as that was given.
[[nodiscard]] Station laid_station(const Spine& spine, double distance, Approach approach);

class HeightBlend {
public:
    /// A main road counts for more, and as much at its edges as in its middle, so that it keeps its shape.
    void add_road(const Spine& spine, const Interval& along, double width, bool is_main);
    void add_mouth(const Station& station, const Segment& across);

    /// Call this once all have been added. No place in the junction is further than `margin` from some road's edge.
    void finish(double margin);

    [[nodiscard]] double at(const Vec2& place) const;
    [[nodiscard]] bool is_level() const { return is_level_; }

private:
    struct Sample {
        Segment place{};  // Across the road.
        Incline plane;
        double spread = 0;  // Metres, within which it counts for most.
        double weight = 0;
        bool is_mouth = false;
    };

    void add(const Station& station, const Segment& place, double width, double weight);

    std::vector<Sample> samples_;
    PlanTree tree_;
    double reach_ = 0;
    bool is_level_ = true;
};

}  // namespace splinecast
