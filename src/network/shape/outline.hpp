// The border of a junction in plan. A loop runs anticlockwise round the paving, and so clockwise round an island: the
// way that a road's left edge does.
#pragma once

#include "network/plan/roadmap.hpp"

namespace splinecast {

/// A place on one edge of a road.
struct EdgePlace {
    std::size_t road = 0;
    double side = 1;  // 1 for the left edge, and -1 for the right.
    double distance = 0;
};

enum class Border {
    kerb,
    corner,  // A chord of the arc from one road's kerb to the next.
    mouth,   // An arm goes on from here.
    dead_end,
};

/// A corner of an outline, and the edge that starts there.
struct OutlinePoint {
    Vec2 place{};
    Border border = Border::kerb;
    std::size_t end =
        0;  // Of a mouth or a dead end: twice its stretch's index, and one more at that stretch's far end.
    std::array<EdgePlace, 2> beside{};  // Of a kerb, at its start and its end. Of a corner, at those of its whole arc.
    double height = 0;

    [[nodiscard]] bool is_kerb() const { return border == Border::kerb || border == Border::corner; }
    [[nodiscard]] Vec3 position() const { return at_height(place, height); }
};

using Outline = std::vector<OutlinePoint>;

[[nodiscard]] inline Segment edge_of(const Outline& outline, std::size_t edge) {
    return {outline[edge].place, outline[(edge + 1) % outline.size()].place};
}

[[nodiscard]] inline Rectangle bounds_of_segment(const Segment& segment) {
    return {glm::min(segment[0], segment[1]), glm::max(segment[0], segment[1])};
}

[[nodiscard]] inline PlanTree tree_of_segments(const std::vector<Segment>& segments) {
    std::vector<Rectangle> bounds(segments.size());
    std::ranges::transform(segments, bounds.begin(), bounds_of_segment);
    return PlanTree(bounds);
}

/// The border of all that the polygons cover, without islands that are too narrow to matter.
[[nodiscard]] std::vector<Outline> union_of(const std::vector<Polygon>& polygons);

/// The edges of some stretches of road, which tell what a place on their union's border lies beside.
class RoadEdges {
public:
    void add(std::size_t stretch, std::size_t road, const std::vector<PlanRung>& rungs);

    /// Call this once all have been added.
    void plant_tree();

    struct Found {
        std::size_t stretch = 0;
        EdgePlace place;
        double gap = 0;
    };

    /// The nearest place on an edge that runs with `way`, as a border does. A `stretch` keeps the search to that one.
    [[nodiscard]] Found nearest(const Vec2& place, const Vec2& way, std::optional<std::size_t> stretch = {}) const;

    /// What each end of an edge of the border lies beside. Both are on one stretch.
    [[nodiscard]] std::array<Found, 2> beside(const Segment& edge) const;

private:
    struct Edge {
        Segment line{};
        Interval along;  // In the line's direction.
        std::size_t stretch = 0;
        std::size_t road = 0;
        double side = 1;
    };

    std::vector<Edge> edges_;
    PlanTree tree_;
};

}  // namespace splinecast
