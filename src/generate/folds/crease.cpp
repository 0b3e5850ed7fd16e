// The two sides of a crease are found apart, and agree only nearly. Their points are gathered into nodes by position,
// and what still has no partner is contracted or split until it has one. Each node then takes the middle of its
// heights.
#include "generate/folds/crease.hpp"

#include <utility>

#include "core/disjoint_sets.hpp"

namespace splinecast {
namespace {

/// The fraction of the ribbon's reach by which a point may be moved to find a partner.
constexpr double slack_share = 0.02;
constexpr int most_rounds = 12;

/// Where every arm of a climbing bend ends at its centre, the edge cannot be one point. It stops this much short.
constexpr double open_core_share = 0.98;

/// An edge that was raised or lowered to meet another eases back over so many times that height.
constexpr double run_per_lift = 8;

using Pair = std::pair<std::size_t, std::size_t>;

/// A trimmed stretch of edge, by its first point.
struct Segment {
    std::size_t side = 0;
    std::size_t index = 0;
    Pair nodes;  // The lower number first.
};

/// The points that one node stands for.
struct Gathering {
    Vec3 sum{};
    Vec3 risers{};
    double count = 0;
    double lowest = infinity;
    double highest = -infinity;
    double lateral = 0;  // Metres from the line, at the most.
};

class CreaseJoiner {
public:
    CreaseJoiner(const Ribbon& ribbon, double grain)
        : ribbon_(ribbon), axis_(ribbon.zone().view.axis), grain_(grain), slack_(slack_share * ribbon.reach()) {
        const MedialAxis medial_axis(ribbon, grain);
        for (const std::size_t side : ribbon_sides) {
            take_edge(medial_axis.edge(side), creases_.edges[side]);
        }
    }

    Creases join() && {
        place_nodes();
        gather_near_nodes();
        for (int round = 0; round < most_rounds && (contract_segments() || split_lone_segments()); ++round) {
        }
        part_tall_nodes();
        for (std::vector<EdgePoint>& edge : creases_.edges) {
            ease_edge(edge, 1);
            ease_edge(edge, -1);
            for (EdgePoint& point : edge) {
                if (point.node != EdgePoint::no_node) {
                    static_cast<CreaseNode&>(point) = creases_.nodes[point.node];
                }
            }
        }
        return std::move(creases_);
    }

private:
    [[nodiscard]] Slice slice_at(double along) const { return ribbon_.at(ribbon_.slab_at(along), along); }
    [[nodiscard]] Vec3 in_view(const Vec3& v) const { return square_to(axis_, v); }
    [[nodiscard]] const Vec3& place_of(std::size_t node) const { return creases_.nodes[node].position; }

    void take_edge(const std::vector<ArmEnd>& ends, std::vector<EdgePoint>& edge) {
        for (std::size_t i = 0; i < ends.size(); ++i) {
            edge.push_back({{ends[i].position, slice_at(ends[i].along).riser}, ends[i].along, ends[i].spread});
            const bool is_ring = ribbon_.zone().whole.ring;
            const std::size_t before = i > 0 ? i - 1 : (ends.size() - 2) * (is_ring ? 1 : 0);
            const std::size_t after = i + 1 < ends.size() ? i + 1 : (is_ring ? 1 : i);
            if (std::min({ends[before].spread, ends[i].spread, ends[after].spread}) < 1) {
                edge.back().node = creases_.nodes.size();
                creases_.nodes.emplace_back();
            }
        }
    }

    /// Until the very end, the points keep their own positions.
    void place_nodes() {
        gatherings_.assign(creases_.nodes.size(), {});
        for (const std::vector<EdgePoint>& edge : creases_.edges) {
            for (const EdgePoint& point : edge) {
                if (point.node != EdgePoint::no_node) {
                    Gathering& all = gatherings_[point.node];
                    const double height = glm::dot(point.position, axis_);
                    all = {all.sum + point.position,
                           all.risers + point.riser,
                           all.count + 1,
                           std::min(all.lowest, height),
                           std::max(all.highest, height),
                           std::max(all.lateral, point.spread * ribbon_.reach())};
                }
            }
        }
        for (std::size_t node = 0; node < gatherings_.size(); ++node) {
            if (const Gathering& all = gatherings_[node]; all.count > 0) {
                creases_.nodes[node] = {in_view(all.sum / all.count) + axis_ * ((all.lowest + all.highest) / 2),
                                        all.risers / all.count};
            }
        }
    }

    void renumber(DisjointSets& sets) {
        for (std::vector<EdgePoint>& edge : creases_.edges) {
            for (EdgePoint& point : edge) {
                point.node = point.node == EdgePoint::no_node ? point.node : sets.root(point.node);
            }
        }
        place_nodes();
    }

    [[nodiscard]] BoxTree tree_of(const std::vector<std::size_t>& nodes) const {
        BoxTree tree;
        for (const std::size_t node : nodes) {
            tree.insert({node, {in_view(place_of(node)), in_view(place_of(node))}});
        }
        return tree;
    }

    [[nodiscard]] bool is_level_with(std::size_t node, const Vec3& place) const {
        return std::abs(glm::dot(place_of(node) - place, axis_)) <=
               joinable_step(ribbon_, gatherings_[node].lateral) + slack_;
    }

    void gather_near_nodes() {
        std::vector<std::size_t> all(creases_.nodes.size());
        std::iota(all.begin(), all.end(), 0);
        const BoxTree tree = tree_of(all);
        DisjointSets sets(all.size());
        for (const std::size_t node : all) {
            const Vec3 place = in_view(place_of(node));
            tree.query({place - 2 * grain_, place + 2 * grain_}, [&](const BoxTree::Item& near) {
                if (is_level_with(near.id, place_of(node))) {
                    sets.join(node, near.id);
                }
            });
        }
        renumber(sets);
    }

    /// In the order of their nodes, so that partners are neighbours. One that starts and ends at one node is left out.
    [[nodiscard]] std::vector<Segment> segments() const {
        std::vector<Segment> list;
        for (const std::size_t side : ribbon_sides) {
            const std::vector<EdgePoint>& edge = creases_.edges[side];
            for (std::size_t i = 0; i + 1 < edge.size(); ++i) {
                if (std::min(edge[i].spread, edge[i + 1].spread) < 1 && edge[i].node != edge[i + 1].node) {
                    list.push_back({side, i, std::minmax(edge[i].node, edge[i + 1].node)});
                }
            }
        }
        std::ranges::stable_sort(list, {}, &Segment::nodes);
        return list;
    }

    static bool is_lone(const std::vector<Segment>& list, const Segment& segment) {
        return std::ranges::equal_range(list, segment.nodes, {}, &Segment::nodes).size() % 2 == 1;
    }

    /// Whether the arms to its two nodes cross.
    [[nodiscard]] bool runs_backward(const Segment& segment) const {
        const auto arm_passes = [&](std::size_t own, std::size_t other, double direction) {
            const EdgePoint& point = creases_.edges[segment.side][segment.index + own];
            const Vec3 arm = place_of(point.node) - slice_at(point.along).hinge;
            const Vec3 way = place_of(creases_.edges[segment.side][segment.index + other].node) - place_of(point.node);
            return direction * sign_of_side(segment.side) * glm::dot(glm::cross(way, arm), axis_) <
                   -grain_ * glm::length(arm) / 4;
        };
        return arm_passes(0, 1, 1) || arm_passes(1, 0, -1);
    }

    /// A short segment goes if it has no partner, or runs backward, or is steeper than it is long.
    bool contract_segments() {
        const std::vector<Segment> list = segments();
        DisjointSets sets(creases_.nodes.size());
        std::vector<bool> has_moved(creases_.nodes.size());
        bool changed = false;
        for (const Segment& segment : list) {
            const auto [a, b] = segment.nodes;
            const Vec3 way = place_of(b) - place_of(a);
            const double length = glm::length(in_view(way));
            const bool is_steep = std::abs(glm::dot(way, axis_)) > 2 * length;
            // Only the very short ones go in chains, or a long crease of short segments would shrink to a point.
            const bool is_free = length < slack_ * slack_share || !(has_moved[a] || has_moved[b]);
            if (is_free && ((length < slack_ && (is_steep || is_lone(list, segment))) ||
                            (length < 4 * slack_ && runs_backward(segment)))) {
                sets.join(a, b);
                changed = has_moved[a] = has_moved[b] = true;
            }
        }
        if (changed) {
            renumber(sets);
        }
        return changed;
    }

    /// Adds a point to a segment with no partner, at the node of another such that lies nearest to it.
    bool split_lone_segments() {
        std::vector<Segment> list = segments();
        const std::vector<Segment> all = list;
        std::erase_if(list, [&](const Segment& segment) { return !is_lone(all, segment); });
        std::vector<std::size_t> ends;
        for (const Segment& segment : list) {
            ends.insert(ends.end(), {segment.nodes.first, segment.nodes.second});
        }
        const BoxTree tree = tree_of(ends);
        std::array<std::vector<EdgePoint>, 2> added;
        for (const Segment& segment : list) {
            if (const std::optional<EdgePoint> point = point_at_near_node(segment, tree)) {
                added[segment.side].push_back(*point);
            }
        }
        for (const std::size_t side : ribbon_sides) {
            creases_.edges[side].insert(creases_.edges[side].end(), added[side].begin(), added[side].end());
            std::ranges::sort(creases_.edges[side], {}, &EdgePoint::along);
        }
        place_nodes();
        return !added[0].empty() || !added[1].empty();
    }

    [[nodiscard]] std::optional<EdgePoint> point_at_near_node(const Segment& segment, const BoxTree& nodes) const {
        const EdgePoint& start = creases_.edges[segment.side][segment.index];
        const EdgePoint& end = creases_.edges[segment.side][segment.index + 1];
        const Vec3 from = in_view(place_of(start.node));
        const Vec3 way = in_view(place_of(end.node)) - from;
        double nearest = slack_;
        std::optional<EdgePoint> found;
        nodes.query(
            {glm::min(from, from + way) - slack_, glm::max(from, from + way) + slack_}, [&](const BoxTree::Item& item) {
                const double fraction = glm::dot(item.bounds.min - from, way) / squared_length(way);
                const EdgePoint point{
                    {glm::mix(start.position, end.position, fraction), glm::mix(start.riser, end.riser, fraction)},
                    std::lerp(start.along, end.along, fraction),
                    std::lerp(start.spread, end.spread, fraction),
                    item.id};
                const double miss = glm::distance(item.bounds.min, from + way * fraction);
                if (item.id != start.node && item.id != end.node && point.along > start.along &&
                    point.along < end.along && miss < nearest && is_level_with(item.id, point.position)) {
                    nearest = miss;
                    found = point;
                }
            });
        return found;
    }

    void part_tall_nodes() {
        for (std::vector<EdgePoint>& edge : creases_.edges) {
            for (EdgePoint& point : edge) {
                if (point.node == EdgePoint::no_node) {
                    continue;
                }
                if (const Gathering& all = gatherings_[point.node];
                    all.highest - all.lowest > 2 * joinable_step(ribbon_, all.lateral)) {
                    point.position = glm::mix(slice_at(point.along).hinge, point.position, open_core_share);
                    point.spread *= open_core_share;
                    point.node = creases_.nodes.size();
                    creases_.nodes.push_back(point);
                }
            }
            if (ribbon_.zone().whole.ring) {
                edge.back().node = edge.front().node;
            }
        }
    }

    /// The untrimmed points that follow a node in one direction, with their distances from it, and the room for easing.
    [[nodiscard]] std::pair<std::vector<std::pair<EdgePoint*, double>>, double> points_after(
        std::vector<EdgePoint>& edge, std::ptrdiff_t index, std::ptrdiff_t direction) const {
        const FoldZone& zone = ribbon_.zone();
        std::vector<std::pair<EdgePoint*, double>> points;
        double along = edge[static_cast<std::size_t>(index)].along;
        double away = 0;
        while (true) {
            index += direction;
            if (index < 0 || index == std::ssize(edge)) {
                if (!zone.whole.ring) {
                    const bool is_held =
                        direction > 0 ? zone.whole.to > zone.core.to : zone.whole.from < zone.core.from;
                    return {points, is_held ? away : infinity};
                }
                index -= direction * std::ssize(edge);
                along = edge[static_cast<std::size_t>(index)].along;
            }
            EdgePoint& point = edge[static_cast<std::size_t>(index)];
            away += std::abs(point.along - std::exchange(along, point.along));
            if (point.node != EdgePoint::no_node) {
                return {points, away};
            }
            points.emplace_back(&point, away);
        }
    }

    void ease_edge(std::vector<EdgePoint>& edge, std::ptrdiff_t direction) const {
        for (std::size_t i = 0; i < edge.size(); ++i) {
            if (edge[i].node == EdgePoint::no_node) {
                continue;
            }
            const CreaseNode& node = creases_.nodes[edge[i].node];
            const double lift = glm::dot(node.position - edge[i].position, axis_);
            const Vec3 tilt = node.riser - edge[i].riser;
            const auto [points, room] = points_after(edge, static_cast<std::ptrdiff_t>(i), direction);
            const double run = std::min(room, run_per_lift * std::max(std::abs(lift), glm::length(tilt)));
            for (const auto& [point, away] : points) {
                const double weight = away < run ? 1 - away / run : 0;
                point->position += axis_ * (lift * weight);
                point->riser += tilt * weight;
            }
        }
    }

    const Ribbon& ribbon_;
    Vec3 axis_;
    double grain_;
    double slack_;
    Creases creases_;
    std::vector<Gathering> gatherings_;
};

}  // namespace

Creases find_creases(const Ribbon& ribbon, double grain) {
    return CreaseJoiner(ribbon, grain).join();
}

}  // namespace splinecast
