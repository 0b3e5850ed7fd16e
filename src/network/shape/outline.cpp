#include "network/shape/outline.hpp"

#include <polyclipping/clipper.hpp>

namespace splinecast {
namespace {

constexpr double steps_per_metre = 1e4;  // Clipper works on whole numbers.

bool is_sliver(const Polygon& loop) {
    constexpr double narrowest_island = 0.1;  // Metres, as a mean.
    double perimeter = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        perimeter += glm::distance(loop[i], loop[(i + 1) % loop.size()]);
    }
    const double width = 2 * area_of(loop) / perimeter;
    return !(width > outline_tolerance || width < -narrowest_island);
}

}  // namespace

std::vector<Outline> union_of(const std::vector<Polygon>& polygons) {
    constexpr double steps_of_noise = 5;
    const Vec2 origin = glm::round(polygons.front().front());
    ClipperLib::Clipper clipper;
    for (const Polygon& polygon : polygons) {
        ClipperLib::Path path;
        path.reserve(polygon.size());
        for (const Vec2& corner : polygon) {
            const Vec2 steps = (corner - origin) * steps_per_metre;
            path.emplace_back(std::llround(steps.x), std::llround(steps.y));
        }
        clipper.AddPath(path, ClipperLib::ptSubject, true);
    }
    ClipperLib::Paths paths;
    clipper.Execute(ClipperLib::ctUnion, paths, ClipperLib::pftPositive, ClipperLib::pftPositive);
    ClipperLib::CleanPolygons(paths, steps_of_noise);
    std::vector<Outline> outlines;
    for (const ClipperLib::Path& path : paths) {
        Polygon loop(path.size());
        std::ranges::transform(path, loop.begin(), [&](const ClipperLib::IntPoint& point) {
            return origin + Vec2(point.X, point.Y) / steps_per_metre;
        });
        if (!is_sliver(loop)) {
            std::ranges::transform(loop, std::back_inserter(outlines.emplace_back()),
                                   [](const Vec2& place) { return OutlinePoint{place}; });
        }
    }
    return outlines;
}

void RoadEdges::add(std::size_t stretch, std::size_t road, const std::vector<PlanRung>& rungs) {
    for (std::size_t i = 0; i + 1 < rungs.size(); ++i) {
        const PlanRung& a = rungs[i];
        const PlanRung& b = rungs[i + 1];
        edges_.push_back({{a.left, b.left}, {a.distance, b.distance}, stretch, road, 1});
        edges_.push_back({{b.right, a.right}, {b.distance, a.distance}, stretch, road, -1});
    }
}

void RoadEdges::plant_tree() {
    std::vector<Rectangle> bounds(edges_.size());
    std::ranges::transform(edges_, bounds.begin(), bounds_of_segment, &Edge::line);
    tree_ = PlanTree(bounds);
}

RoadEdges::Found RoadEdges::nearest(const Vec2& place, const Vec2& way, std::optional<std::size_t> stretch) const {
    constexpr double penalty = 1e3;  // Metres. Any edge is better than none.
    const PlanTree::Nearest found = *tree_.nearest(place, infinity, [&](std::size_t index) {
        const Edge& edge = edges_[index];
        const bool is_wanted =
            glm::dot(edge.line[1] - edge.line[0], way) > 0 && edge.stretch == stretch.value_or(edge.stretch);
        return distance_to_segment(place, edge.line) + (is_wanted ? 0 : penalty);
    });
    const Edge& edge = edges_[found.item];
    return {edge.stretch,
            {edge.road, edge.side, std::lerp(edge.along.from, edge.along.to, share_nearest(place, edge.line))},
            found.gap};
}

std::array<RoadEdges::Found, 2> RoadEdges::beside(const Segment& edge) const {
    const Vec2 way = edge[1] - edge[0];
    const std::size_t stretch = nearest((edge[0] + edge[1]) / 2.0, way).stretch;
    return {nearest(edge[0], way, stretch), nearest(edge[1], way, stretch)};
}

}  // namespace splinecast
