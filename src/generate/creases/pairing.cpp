#include "generate/creases/pairing.hpp"

#include <optional>
#include <utility>

namespace splinecast {
namespace {

using Member = CreaseGraph::Member;
using CreaseSegment = CreaseGraph::Segment;

constexpr int most_rounds = 32;

/// The fraction of the ribbon's reach by which a point may be moved aside as a last resort.
constexpr double hole_share = 0.1;

/// Where every arm of a climbing bend ends at its centre, the edge cannot be one point. Arms keep this fraction.
constexpr double open_core_share = 0.98;

/// The nodes at the ends of lone segments, sorted. A node is listed once for each lone segment that ends at it.
std::vector<std::size_t> lone_ends_of(const std::vector<CreaseSegment>& segments) {
    std::vector<std::size_t> ends;
    for (const CreaseSegment& segment : segments) {
        if (segment.is_lone) {
            ends.insert(ends.end(), {segment.nodes.first, segment.nodes.second});
        }
    }
    std::ranges::sort(ends);
    return ends;
}

class Pairer {
public:
    explicit Pairer(CreaseGraph& graph) : graph_(graph), slack_(graph.slack()) {}

    void pair() && {
        gather_near_nodes();
        part_tall_nodes();
        for (int round = 0; round < most_rounds && (contract_segments(false) || split_lone_segments() ||
                                                    contract_segments(true) || contract_clouds());
             ++round) {
        }
    }

private:
    [[nodiscard]] std::vector<std::size_t> movable_nodes() const {
        std::vector<std::size_t> nodes;
        for (std::size_t node = 0; node < std::min(first_parted_, graph_.creases.nodes.size()); ++node) {
            nodes.resize(nodes.size() + (graph_.gathering(node).members.empty() ? 0 : 1), node);
        }
        return nodes;
    }

    [[nodiscard]] std::vector<std::size_t> nodes_near(std::size_t node, double radius, const BoxTree& tree) const {
        std::vector<std::size_t> near;
        const Vec3 place = graph_.in_view(graph_.place_of(node));
        tree.query({place - radius, place + radius}, [&](const BoxTree::Item& item) {
            if (item.id != node && graph_.is_level_with(item.id, graph_.place_of(node))) {
                near.push_back(item.id);
            }
        });
        return near;
    }

    void gather_near_nodes() {
        const std::vector<std::size_t> nodes = movable_nodes();
        const BoxTree tree = graph_.tree_of(nodes);
        DisjointSets sets(nodes.size());
        for (const std::size_t node : nodes) {
            for (const std::size_t near : nodes_near(node, 2 * graph_.grain(), tree)) {
                sets.join(node, near);
            }
        }
        graph_.relabel(sets);
    }

    void part_tall_nodes() {
        first_parted_ = graph_.creases.nodes.size();
        for (const std::size_t node : movable_nodes()) {
            const CreaseGraph::Gathering& all = graph_.gathering(node);
            if (all.step <= joinable_step(graph_.ribbon(), all.lateral) + 4 * slack_) {
                continue;
            }
            for (const Member& member : all.members) {
                EdgePoint& point = graph_.point(member);
                point.position = glm::mix(point.hinge, point.position, open_core_share);
                point.spread *= open_core_share;
                point.node = graph_.creases.nodes.size();
                graph_.creases.nodes.emplace_back();
            }
        }
        for (std::vector<EdgePoint>& edge : graph_.creases.edges) {
            edge.back().node = graph_.ribbon().zone().whole.ring ? edge.front().node : edge.back().node;
        }
        graph_.place_nodes();
    }

    [[nodiscard]] double crossed_area_round(const std::vector<Member>& members) const {
        double area = 0;
        for (const auto& [side, index] : members) {
            area += index > 0 ? graph_.crossed_area({side, index - 1}) : 0;
            area += index + 1 < graph_.creases.edges[side].size() ? graph_.crossed_area({side, index}) : 0;
        }
        return area;
    }

    /// How much more area would be turned over if these points went to that node.
    double cost_of_moving(const std::vector<Member>& members, std::size_t node) {
        if (graph_.gathering(node).spread < 1 - hole_share &&
            std::ranges::any_of(members, [&](const Member& member) { return !graph_.point(member).is_cut; })) {
            return infinity;  // The move would notch the outline.
        }
        const double before = crossed_area_round(members);
        std::vector<std::size_t> own_nodes;
        own_nodes.reserve(members.size());
        for (const Member& member : members) {
            own_nodes.push_back(std::exchange(graph_.point(member).node, node));
        }
        const double after = crossed_area_round(members);
        for (std::size_t i = 0; i < members.size(); ++i) {
            graph_.point(members[i]).node = own_nodes[i];
        }
        return after - before;
    }

    /// A point that moves only a little keeps its own height, so that the node takes the middle of them all.
    void move_to(const std::vector<Member>& members, std::size_t node) {
        for (const Member& member : members) {
            EdgePoint& point = graph_.point(member);
            const Vec3 way = graph_.place_of(node) - point.position;
            point.position += glm::length(graph_.in_view(way)) < slack_ ? graph_.in_view(way) : way;
            point.spread = graph_.gathering(node).spread;
            point.node = node;
        }
    }

    /// A short segment is in the way if it has no partner or is very steep, and any is if it runs backward. A long one
    /// with no partner goes only as a last resort, and only from a thin hole, as where a gentle crease runs along the
    /// arms.
    [[nodiscard]] bool is_in_the_way(const CreaseSegment& segment, const std::vector<std::size_t>& lone_ends,
                                     bool is_last_resort) const {
        const auto [a, b] = segment.nodes;
        const Vec3 way = graph_.place_of(b) - graph_.place_of(a);
        const double length = glm::length(graph_.in_view(way));
        const bool runs_backward = graph_.crossed_area(segment.start) > 0;
        if (runs_backward || length < slack_) {
            return runs_backward || segment.is_lone || std::abs(glm::dot(way, graph_.axis())) > 2 * length;
        }
        if (!is_last_resort || !segment.is_lone) {
            return false;
        }
        const EdgePoint& start = graph_.point(segment.start);
        const Vec3 arm = graph_.ribbon().at(graph_.ribbon().slab_at(start.along), start.along).arms[segment.start.side];
        const double aside = glm::length(perpendicular_to(unit_or(graph_.in_view(arm), Vec3(0)), graph_.in_view(way)));
        const auto goes_on = [&](std::size_t node) { return std::ranges::equal_range(lone_ends, node).size() > 1; };
        return aside < hole_share * graph_.ribbon().reach() && goes_on(a) && goes_on(b);
    }

    /// No node moves twice in one call, or a long crease of short segments would shrink to a point.
    bool contract_segments(bool is_last_resort) {
        const std::vector<CreaseSegment> segments = graph_.segments();
        const std::vector<std::size_t> lone_ends = lone_ends_of(segments);
        std::vector<bool> has_moved(graph_.creases.nodes.size());
        // The line and the outline stay where they are, if the segment could be contracted toward either end.
        const auto cost = [&](std::size_t moved, std::size_t kept) {
            return std::pair(cost_of_moving(graph_.gathering(moved).members, kept),
                             std::abs(graph_.gathering(moved).spread - 0.5));
        };
        for (const CreaseSegment& segment : segments) {
            const auto [a, b] = segment.nodes;
            if (has_moved[a] || has_moved[b] || b >= first_parted_ || !graph_.is_level_with(a, graph_.place_of(b)) ||
                !is_in_the_way(segment, lone_ends, is_last_resort)) {
                continue;
            }
            const auto forth = cost(a, b);
            const auto back = cost(b, a);
            if (std::min(forth, back).first <= 0) {
                move_to(graph_.gathering(back < forth ? b : a).members, back < forth ? a : b);
                has_moved[a] = has_moved[b] = true;
            }
        }
        return settle(has_moved);
    }

    /// Round the centre of a bend that is nearly circular, no one node can move alone, but all can together.
    bool contract_clouds() {
        const BoxTree tree = graph_.tree_of(movable_nodes());
        std::vector<bool> has_moved(graph_.creases.nodes.size());
        const auto is_taken = [&](std::size_t node) -> bool { return has_moved[node]; };
        for (const std::size_t node : lone_ends_of(graph_.segments())) {
            for (const double radius : {slack_, 2 * slack_}) {
                const std::vector<std::size_t> cloud = node < first_parted_ && !has_moved[node]
                                                           ? nodes_near(node, radius, tree)
                                                           : std::vector<std::size_t>();
                std::vector<Member> members;
                for (const std::size_t near : cloud) {
                    std::ranges::copy(graph_.gathering(near).members, std::back_inserter(members));
                }
                if (cloud.size() > 1 && std::ranges::none_of(cloud, is_taken) && cost_of_moving(members, node) <= 0) {
                    move_to(members, node);
                    has_moved[node] = true;
                    std::ranges::for_each(cloud, [&](std::size_t near) { has_moved[near] = true; });
                }
            }
        }
        return settle(has_moved);
    }

    bool settle(const std::vector<bool>& has_moved) {
        const bool changed = std::ranges::find(has_moved, true) != has_moved.end();
        if (changed) {
            graph_.place_nodes();
        }
        return changed;
    }

    /// Splits each segment that has no partner, at the nearest node that ends another such segment.
    bool split_lone_segments() {
        const std::vector<CreaseSegment> segments = graph_.segments();
        std::vector<std::size_t> ends = lone_ends_of(segments);
        ends.erase(std::unique(ends.begin(), std::ranges::lower_bound(ends, first_parted_)), ends.end());
        const BoxTree tree = graph_.tree_of(ends);
        std::array<std::vector<EdgePoint>, 2> added;
        for (const CreaseSegment& segment : segments) {
            if (const std::optional<EdgePoint> point =
                    segment.is_lone ? point_at_near_node(segment.start, tree) : std::nullopt) {
                added[segment.start.side].push_back(*point);
            }
        }
        for (const std::size_t side : ribbon_sides) {
            std::vector<EdgePoint>& edge = graph_.creases.edges[side];
            edge.insert(edge.end(), added[side].begin(), added[side].end());
            std::ranges::sort(edge, {}, &EdgePoint::along);
        }
        graph_.place_nodes();
        return !added[0].empty() || !added[1].empty();
    }

    [[nodiscard]] std::optional<EdgePoint> point_at_near_node(const Member& first, const BoxTree& nodes) const {
        const EdgePoint& start = graph_.point(first);
        const EdgePoint& end = graph_.point({first.side, first.index + 1});
        const Vec3 from = graph_.in_view(graph_.place_of(start.node));
        const Vec3 to = graph_.in_view(graph_.place_of(end.node));
        double nearest = slack_;
        std::optional<EdgePoint> found;
        nodes.query({glm::min(from, to) - slack_, glm::max(from, to) + slack_}, [&](const BoxTree::Item& item) {
            const Vec3& place = item.bounds.min;
            const double fraction = glm::dot(place - from, to - from) / squared_length(to - from);
            const double height = glm::dot(glm::mix(start.position, end.position, fraction), graph_.axis());
            const EdgePoint point{{place + graph_.axis() * height, glm::mix(start.riser, end.riser, fraction)},
                                  glm::mix(start.hinge, end.hinge, fraction),
                                  std::lerp(start.along, end.along, fraction),
                                  std::lerp(start.spread, end.spread, fraction),
                                  item.id,
                                  true};
            const double miss = glm::distance(place, glm::mix(from, to, fraction));
            if (item.id != start.node && item.id != end.node && point.along > start.along && point.along < end.along &&
                miss < nearest && graph_.is_level_with(item.id, point.position) &&
                graph_.crossed_area(first.side, start, point) + graph_.crossed_area(first.side, point, end) == 0) {
                nearest = miss;
                found = point;
            }
        });
        return found;
    }

    CreaseGraph& graph_;
    double slack_;
    std::size_t first_parted_ = SIZE_MAX;  // Nodes from this index on were split from a tall node, and stay apart.
};

}  // namespace

void pair_edges(CreaseGraph& graph) {
    Pairer(graph).pair();
}

}  // namespace splinecast
