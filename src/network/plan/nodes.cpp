#include "network/plan/nodes.hpp"

#include <map>

#include "core/disjoint_sets.hpp"
#include "core/parallel.hpp"

namespace splinecast {
namespace {

/// Metres. A map's points that are nearer than this are one node.
constexpr double same_node = 0.02;

/// Ends are numbered: twice their road's index, and one more for a road's far end.
class EndSearch {
public:
    EndSearch(const Roadmap& map, double snap) : map_(map), snap_(snap + outline_tolerance) {}

    [[nodiscard]] RoadPlace place_of(std::size_t end) const {
        return {end / 2, end % 2 == 0 ? 0 : map_.path(end / 2).length()};
    }

    [[nodiscard]] Vec3 position_of(const RoadPlace& place) const {
        const Curve& curve = map_.path(place.road).curve();
        return curve.position(curve.locate(place.distance));
    }

    /// The nearest place on each road that an end meets. One that is within the snap of that road's end is the end.
    [[nodiscard]] std::vector<RoadNode::Touch> touches_of(std::size_t end) const {
        const RoadPlace own = place_of(end);
        const Vec3 position = position_of(own);
        const Vec2 place = in_plan(position);
        std::map<std::size_t, std::pair<double, double>> nearest;  // By road: the gap, and the distance.
        map_.visit(Rectangle{place, place}.grown(snap_), [&](std::size_t index) {
            const RoadCell& cell = map_.cells()[index];
            const double share = share_nearest(place, cell.middle);
            const std::pair found(distance_to_segment(place, cell.middle), cell.distance_at(share));
            const bool is_own_end = cell.road == own.road && std::abs(found.second - own.distance) <= 3 * snap_;
            if (found.first <= snap_ && !is_own_end &&
                std::abs(map_.step_between(position.y, cell.height_at(share))) <= greatest_step) {
                auto& best = nearest.try_emplace(cell.road, found).first->second;
                best = std::min(best, found);
            }
        });
        std::vector<RoadNode::Touch> touches;
        for (const auto& [road, found] : nearest) {
            const RoadNode::Touch touch = snapped({road, found.second}, place);
            if (touch.is_end || map_.share_level(own, touch.place) || is_at_a_point(touch.place, found.first)) {
                touches.push_back(touch);
            }
        }
        return touches.empty() ? touch_at_edge(own) : touches;
    }

private:
    /// An end that is short of another road's path still meets it, if it heads for that road and is within the snap of
    /// its width.
    [[nodiscard]] std::vector<RoadNode::Touch> touch_at_edge(const RoadPlace& own) const {
        const PlanRung end = map_.rung_at(own, Approach::leaving);
        const Vec2 heading = quarter_turned(end.leftward) * (own.distance == 0 ? -1.0 : 1.0);
        std::optional<RoadPlace> best;
        double least_gap = infinity;
        map_.visit(Rectangle{end.middle, end.middle}.grown(snap_), [&](std::size_t index) {
            const RoadCell& cell = map_.cells()[index];
            const double share = share_nearest(end.middle, cell.middle);
            const RoadPlace foot{cell.road, cell.distance_at(share)};
            const Vec2 toward = glm::mix(cell.middle[0], cell.middle[1], share) - end.middle;
            const double gap = glm::length(toward);
            if (gap < least_gap && glm::dot(toward, heading) > gap / 2 && gap_from(cell.outline, end.middle) <= snap_ &&
                map_.share_level(own, foot) &&
                std::abs(map_.step_between(end.height, cell.height_at(share))) <= greatest_step &&
                (map_.path(foot.road).closed() ||
                 std::min(foot.distance, map_.path(foot.road).length() - foot.distance) > snap_)) {
                best = foot;
                least_gap = gap;
            }
        });
        return best ? std::vector{RoadNode::Touch{*best}} : std::vector<RoadNode::Touch>();
    }

    [[nodiscard]] RoadNode::Touch snapped(const RoadPlace& foot, const Vec2& from) const {
        const Spline& path = map_.path(foot.road);
        const RoadPlace end = place_of(2 * foot.road + (foot.distance > path.length() / 2 ? 1 : 0));
        const bool is_end = !path.closed() && std::abs(foot.distance - end.distance) <= 2 * snap_ &&
                            glm::distance(in_plan(position_of(end)), from) <= snap_;
        return {is_end ? end : foot, is_end};
    }

    [[nodiscard]] bool is_at_a_point(const RoadPlace& foot, double gap) const {
        const std::vector<double>& knots = map_.path(foot.road).curve().knot_distances();
        const auto next = std::ranges::lower_bound(knots, foot.distance - same_node);
        return gap <= same_node && next != knots.end() && *next <= foot.distance + same_node;
    }

    const Roadmap& map_;
    double snap_;
};

/// Several ends may each find a road that passes through, at places that are nearly the same.
void add_touch(const RoadNode::Touch& touch, const Spline& path, double snap, RoadNode& node) {
    const auto is_same = [&](const RoadNode::Touch& other) {
        const double apart = other.place.distance - touch.place.distance;
        return other.place.road == touch.place.road &&
               std::abs(path.closed() ? std::remainder(apart, path.length()) : apart) <= 4 * snap + same_node;
    };
    if (touch.is_end || std::ranges::none_of(node.touches, is_same)) {
        node.touches.push_back(touch);
    }
}

/// A node lies on the roads that pass through it, or else amid its ends.
Vec2 middle_of(const RoadNode& node, const EndSearch& search) {
    const bool has_only_ends = std::ranges::all_of(node.touches, &RoadNode::Touch::is_end);
    Rectangle bounds;
    for (const auto& [place, is_end] : node.touches) {
        if (has_only_ends || !is_end) {
            bounds.add(in_plan(search.position_of(place)));
        }
    }
    return bounds.centre();
}

}  // namespace

std::vector<RoadNode> find_nodes(const Roadmap& map, double snap) {
    const EndSearch search(map, snap);
    std::vector<std::vector<RoadNode::Touch>> found(2 * map.paths().size());
    std::vector<std::size_t> ends;
    for (std::size_t end = 0; end < found.size(); ++end) {
        if (!map.path(end / 2).closed()) {
            ends.push_back(end);
        }
    }
    parallel_for(ends.size(), [&](std::size_t i) { found[ends[i]] = search.touches_of(ends[i]); });
    DisjointSets sets(found.size());
    for (const std::size_t end : ends) {
        for (const auto& [place, is_end] : found[end]) {
            sets.join(end, is_end ? 2 * place.road + (place.distance > 0 ? 1 : 0) : end);
        }
    }
    std::vector<RoadNode> nodes(found.size());
    for (const std::size_t end : ends) {
        nodes[sets.root(end)].touches.push_back({search.place_of(end), true});
    }
    // Ends are taken by their places, so that the order of the roads does not choose among their touches.
    std::ranges::sort(ends, {}, [&](std::size_t end) {
        const Vec2 place = map.rung_at(search.place_of(end), Approach::leaving).middle;
        return std::pair(place.x, place.y);
    });
    for (const std::size_t end : ends) {
        for (const RoadNode::Touch& touch : found[end]) {
            if (!touch.is_end) {
                add_touch(touch, map.path(touch.place.road), snap, nodes[sets.root(end)]);
            }
        }
    }
    std::erase_if(nodes, [](const RoadNode& node) { return node.touches.size() < 2; });
    for (RoadNode& node : nodes) {
        node.place = middle_of(node, search);
    }
    return nodes;
}

}  // namespace splinecast
