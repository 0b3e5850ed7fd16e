#include "generate/creases/crease.hpp"

#include <utility>

#include "generate/creases/pairing.hpp"

namespace splinecast {
namespace {

/// An edge that was moved to meet another eases back over this many times that distance.
constexpr double run_per_move = 8;

/// Metres of edge that have no partner or run backward, and a little more for each such stretch.
double measure_flaws(const CreaseGraph& graph) {
    double flaws = 0;
    for (const CreaseGraph::Segment& segment : graph.segments()) {
        if (segment.is_lone || graph.crossed_area(segment.start) > 0) {
            flaws += graph.slack() +
                     glm::distance(graph.place_of(segment.nodes.first), graph.place_of(segment.nodes.second));
        }
    }
    return flaws;
}

/// Whether each side's arms all have the same reach. Both kinds of claim then give the same result.
bool has_even_arms(const Ribbon& ribbon) {
    constexpr double evenness = 1e-3;
    return std::ranges::all_of(ribbon_sides, [&](std::size_t side) {
        const auto reach = [&](const Slice& slice) { return reach_in_view(slice, side, ribbon.zone().view.axis); };
        const auto [shortest, longest] = std::ranges::minmax(ribbon.slices(), {}, reach);
        return reach(longest) - reach(shortest) <= evenness * reach(longest);
    });
}

CreaseGraph paired_graph(const Ribbon& ribbon, double grain) {
    CreaseGraph exact(ribbon, Claim::by_spread, grain);
    pair_edges(exact);
    const double flaws = measure_flaws(exact);
    if (flaws == 0 || has_even_arms(ribbon)) {
        return exact;
    }
    CreaseGraph evened(ribbon, Claim::by_distance, grain);
    pair_edges(evened);
    return std::move(measure_flaws(evened) < flaws ? evened : exact);
}

/// Both sides are cut at the same place across the tile, so that a kerb meets a kerb even if their widths differ.
double shared_spread(const CreaseGraph& graph, const EdgePoint& point) {
    const double mean = graph.gathering(point.node).spread;
    if (!point.is_cut) {
        return std::max(1.0, mean);
    }
    return point.spread == 0 ? 0 : mean;
}

/// Where both sides are cut back to the line, as where it crosses itself, they must end at the same node.
void join_pinches(CreaseGraph& graph) {
    DisjointSets sets(graph.creases.nodes.size());
    const auto is_on_line = [](const EdgePoint& point) { return point.is_cut && point.spread == 0; };
    for (const std::size_t side : ribbon_sides) {
        std::vector<EdgePoint>& other = graph.creases.edges[1 - side];
        for (const EdgePoint& point : graph.creases.edges[side]) {
            const auto next = std::ranges::lower_bound(other, point.along, {}, &EdgePoint::along);
            if (is_on_line(point) && is_on_line(*next) && next->along == point.along) {
                sets.join(point.node, next->node);
            } else if (is_on_line(point) && is_on_line(*next) && is_on_line(*(next - 1))) {
                other.insert(next, point);
            }
        }
    }
    graph.relabel(sets);
}

/// The untrimmed points that follow a node in one direction.
struct Following {
    std::vector<std::pair<EdgePoint*, double>> points;  // Each point, with its distance from the node.
    double room = infinity;                             // Metres to the next point that may not move.
};

Following points_after(std::vector<EdgePoint>& edge, std::ptrdiff_t index, std::ptrdiff_t direction,
                       const FoldZone& zone) {
    Following following;
    double along = edge[static_cast<std::size_t>(index)].along;
    for (double away = 0;;) {
        index += direction;
        if (index < 0 || index == std::ssize(edge)) {
            if (!zone.whole.ring) {
                const bool is_held = direction > 0 ? zone.whole.to > zone.core.to : zone.whole.from < zone.core.from;
                following.room = is_held ? away : infinity;
                return following;
            }
            index -= direction * std::ssize(edge);
            along = edge[static_cast<std::size_t>(index)].along;
        }
        EdgePoint& point = edge[static_cast<std::size_t>(index)];
        away += std::abs(point.along - std::exchange(along, point.along));
        if (point.node != EdgePoint::no_node) {
            following.room = away;
            return following;
        }
        following.points.emplace_back(&point, away);
    }
}

void ease_edge(const CreaseGraph& graph, std::vector<EdgePoint>& edge, std::ptrdiff_t direction) {
    for (std::size_t i = 0; i < edge.size(); ++i) {
        if (edge[i].node == EdgePoint::no_node) {
            continue;
        }
        const CreaseNode& node = graph.creases.nodes[edge[i].node];
        const double lift = glm::dot(node.position - edge[i].position, graph.axis());
        const Vec3 tilt = node.riser - edge[i].riser;
        const double widening = shared_spread(graph, edge[i]) - edge[i].spread;
        const double move = std::max({std::abs(lift), glm::length(tilt), std::abs(widening) * graph.ribbon().reach()});
        const Following following =
            points_after(edge, static_cast<std::ptrdiff_t>(i), direction, graph.ribbon().zone());
        const double run = std::min(following.room, run_per_move * move);
        for (const auto& [point, away] : following.points) {
            const double weight = away < run ? 1 - away / run : 0;
            point->position += graph.axis() * (lift * weight);
            point->riser += tilt * weight;
            point->spread += widening * weight;
        }
    }
}

}  // namespace

Creases find_creases(const Ribbon& ribbon, double grain) {
    CreaseGraph graph = paired_graph(ribbon, grain);
    join_pinches(graph);
    for (std::vector<EdgePoint>& edge : graph.creases.edges) {
        ease_edge(graph, edge, 1);
        ease_edge(graph, edge, -1);
        for (EdgePoint& point : edge) {
            if (point.node != EdgePoint::no_node) {
                static_cast<CreaseNode&>(point) = graph.creases.nodes[point.node];
                point.spread = shared_spread(graph, point);
            }
        }
    }
    return std::move(graph.creases);
}

}  // namespace splinecast
