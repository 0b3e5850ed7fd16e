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
constexpr double hole_share = 0.1;  // The same, as a last resort.
constexpr int most_rounds = 32;

/// Fractions of the reach: the widest spike, and of that, the longest jump.
constexpr double spike_share = 0.1;
constexpr double jump_share = 1e-4;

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

/// A point, by its place in the edges.
struct Member {
    std::size_t side = 0;
    std::size_t index = 0;
};

/// The points that one node stands for.
struct Gathering {
    Vec3 sum{};
    Vec3 risers{};
    double spreads = 0;
    double count = 0;
    double lowest = infinity;
    double highest = -infinity;
    double lateral = 0;  // Metres from the line, at the most.

    [[nodiscard]] double spread() const { return spreads / count; }
};

/// Slices are only nearly square to the line, so at a gentle crease a few arms may slip between two slabs and stay
/// whole. The edge jumps out to them and back, over less than `width`.
std::vector<ArmEnd> without_spikes(const std::vector<ArmEnd>& ends, double width) {
    const auto is_jump = [&](std::size_t after) {
        return ends[after].along - ends[after - 1].along < width * jump_share;
    };
    std::vector<ArmEnd> kept;
    std::size_t first_whole = 0;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (i > 0 && !ends[i].is_cut && ends[i - 1].is_cut) {
            first_whole = i;
        } else if (first_whole > 0 && ends[i].is_cut && !ends[i - 1].is_cut && (is_jump(first_whole) || is_jump(i)) &&
                   glm::distance(ends[first_whole].position, ends[i - 1].position) < width &&
                   ends[i].along - ends[first_whole].along < width) {
            kept.resize(kept.size() - (i - first_whole));
        }
        kept.push_back(ends[i]);
    }
    return kept;
}

class CreaseJoiner {
public:
    CreaseJoiner(const Ribbon& ribbon, Claim claim, double grain)
        : ribbon_(ribbon), axis_(ribbon.zone().view.axis), grain_(grain), slack_(slack_share * ribbon.reach()) {
        const MedialAxis medial_axis(ribbon, claim, grain);
        for (const std::size_t side : ribbon_sides) {
            take_edge(without_spikes(medial_axis.edge(side), spike_share * ribbon.reach()), creases_.edges[side]);
        }
    }

    Creases join() && {
        place_nodes();
        gather_near_nodes();
        first_parted_ = creases_.nodes.size();
        part_tall_nodes();
        for (int round = 0;
             round < most_rounds && (contract_segments(false) || split_lone_segments() || contract_segments(true));
             ++round) {
        }
        measure_flaws();
        // clang-format off
        if (getenv("DBG")) { //DBG
            const auto& z = ribbon_.zone(); printf("ZONE %g %g core %g %g across %g %g flaws %g slices %zu\n", z.whole.from, z.whole.to, z.core.from, z.core.to, z.view.across.x, z.view.across.y, creases_.flaws, ribbon_.slices().size()); //DBG
            for (int side = 0; side < 2; ++side) for (auto& p : creases_.edges[side]) { auto h = slice_at(p.along).hinge; auto q = p.node == EdgePoint::no_node ? p.position : place_of(p.node); printf("P %d %.9f %.5f %ld %d  %.4f %.4f  %.4f %.4f %.4f\n", side, p.along, p.spread, (long)p.node, p.is_cut, h.x, h.z, q.x, q.z, q.y); } //DBG
        } //DBG
        // clang-format on
        join_pinches();
        for (std::vector<EdgePoint>& edge : creases_.edges) {
            ease_edge(edge, 1);
            ease_edge(edge, -1);
            for (EdgePoint& point : edge) {
                if (point.node != EdgePoint::no_node) {
                    static_cast<CreaseNode&>(point) = creases_.nodes[point.node];
                    point.spread = shared_spread(point);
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
            const Slice slice = slice_at(ends[i].along);
            edge.push_back({{ends[i].position, slice.riser},
                            slice.hinge,
                            ends[i].along,
                            ends[i].spread,
                            EdgePoint::no_node,
                            ends[i].is_cut});
            const bool is_ring = ribbon_.zone().whole.ring;
            const std::size_t before = i > 0 ? i - 1 : (ends.size() - 2) * (is_ring ? 1 : 0);
            const std::size_t after = i + 1 < ends.size() ? i + 1 : (is_ring ? 1 : i);
            if (ends[before].is_cut || ends[i].is_cut || ends[after].is_cut) {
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
                           all.spreads + point.spread,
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

    void relabel(DisjointSets& sets) {
        for (std::vector<EdgePoint>& edge : creases_.edges) {
            for (EdgePoint& point : edge) {
                point.node = point.node == EdgePoint::no_node ? point.node : sets.root(point.node);
            }
        }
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
        relabel(sets);
        place_nodes();
    }

    /// In the order of their nodes, so that partners are neighbours. One that starts and ends at one node is left out.
    [[nodiscard]] std::vector<Segment> segments() const {
        std::vector<Segment> list;
        for (const std::size_t side : ribbon_sides) {
            const std::vector<EdgePoint>& edge = creases_.edges[side];
            for (std::size_t i = 0; i + 1 < edge.size(); ++i) {
                if ((edge[i].is_cut || edge[i + 1].is_cut) && edge[i].node != edge[i + 1].node) {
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

    /// The area that is turned over between the arms to two neighbouring points, beyond what the grain explains.
    [[nodiscard]] double crossed_area(std::size_t side, const EdgePoint& start, const EdgePoint& end) const {
        const auto tip_of = [&](const EdgePoint& point) {
            return point.node == EdgePoint::no_node ? point.position : place_of(point.node);
        };
        const Vec3 way = tip_of(end) - tip_of(start);
        const Vec3 first = start.hinge;
        const Vec3 last = end.hinge;
        double area = 0;
        for (const auto& [base, arm] : {std::pair{way, tip_of(start) - first},
                                        {way, tip_of(end) - last},
                                        {last - first, tip_of(start) - first},
                                        {last - first, tip_of(end) - last}}) {
            const double forward = sign_of_side(side) * glm::dot(glm::cross(base, arm), axis_);
            area = std::max(area, -forward - grain_ * std::max(glm::length(arm), glm::length(base)) / 4);
        }
        return area / 2;
    }

    [[nodiscard]] double crossed_area(const Segment& segment) const {
        const std::vector<EdgePoint>& edge = creases_.edges[segment.side];
        return crossed_area(segment.side, edge[segment.index], edge[segment.index + 1]);
    }

    /// How much more area would be turned over if these points went to another node.
    double cost_of_moving(const std::vector<Member>& members, std::size_t node) {
        const auto pulls_outline_in = [&](const Member& member) {
            const EdgePoint& point = creases_.edges[member.side][member.index];
            return !point.is_cut && gatherings_[node].spread() < 1 - hole_share;
        };
        if (std::ranges::any_of(members, pulls_outline_in)) {
            return infinity;
        }
        const auto total = [&] {
            double area = 0;
            for (const auto& [side, index] : members) {
                area += index > 0 ? crossed_area({side, index - 1}) : 0;
                area += index + 1 < creases_.edges[side].size() ? crossed_area({side, index}) : 0;
            }
            return area;
        };
        const auto relabel = [&](std::size_t label) {
            std::ranges::for_each(
                members, [&](const Member& member) { creases_.edges[member.side][member.index].node = label; });
        };
        const std::size_t old = creases_.edges[members.front().side][members.front().index].node;
        const double before = total();
        relabel(node);
        const double after = total();
        relabel(old);
        return after - before;
    }

    /// A short segment is in the way if it has no partner or is very steep, and any is if it runs backward. A long one
    /// with no partner is contracted only as a last resort, and only from a thin hole, as where a gentle crease runs
    /// along the arms.
    [[nodiscard]] bool is_in_the_way(const Segment& segment, bool is_lone, const std::vector<std::size_t>& lone_ends,
                                     bool is_last_resort) const {
        const auto [a, b] = segment.nodes;
        const Vec3 way = in_view(place_of(b) - place_of(a));
        const double length = glm::length(way);
        if (crossed_area(segment) > 0 || length < slack_) {
            return crossed_area(segment) > 0 || is_lone ||
                   std::abs(glm::dot(place_of(b) - place_of(a), axis_)) > 2 * length;
        }
        const Slice slice = slice_at(creases_.edges[segment.side][segment.index].along);
        const double aside = glm::length(square_to(unit_or(in_view(slice.arms[segment.side]), Vec3(0)), way));
        const auto goes_on = [&](std::size_t node) { return std::ranges::equal_range(lone_ends, node).size() > 1; };
        return is_last_resort && is_lone && aside < hole_share * ribbon_.reach() && goes_on(a) && goes_on(b);
    }

    [[nodiscard]] std::vector<std::vector<Member>> members_of_nodes() const {
        std::vector<std::vector<Member>> members(creases_.nodes.size());
        for (const std::size_t side : ribbon_sides) {
            for (std::size_t i = 0; i < creases_.edges[side].size(); ++i) {
                if (const std::size_t node = creases_.edges[side][i].node; node != EdgePoint::no_node) {
                    members[node].push_back({side, i});
                }
            }
        }
        return members;
    }

    /// No node moves twice in one call, or a long crease of short segments would shrink to a point.
    bool contract_segments(bool is_last_resort) {
        const std::vector<Segment> list = segments();
        const std::vector<std::size_t> lone_ends = ends_of(lone_ones(list));
        const std::vector<std::vector<Member>> members = members_of_nodes();
        std::vector<bool> has_moved(creases_.nodes.size());
        bool changed = false;
        for (const Segment& segment : list) {
            auto [moved, kept] = segment.nodes;
            if (has_moved[moved] || has_moved[kept] || kept >= first_parted_ || !is_level_with(moved, place_of(kept)) ||
                !is_in_the_way(segment, is_lone(list, segment), lone_ends, is_last_resort)) {
                continue;
            }
            // The line and the outline stay where they are, if either way will do.
            const auto fixedness = [&](std::size_t node) { return std::abs(gatherings_[node].spread() - 0.5); };
            if (std::pair(cost_of_moving(members[kept], moved), fixedness(kept)) <
                std::pair(cost_of_moving(members[moved], kept), fixedness(moved))) {
                std::swap(moved, kept);
            }
            if (cost_of_moving(members[moved], kept) <= 0) {
                std::ranges::for_each(members[moved], [&](const Member& member) {
                    move_to_node(creases_.edges[member.side][member.index], kept);
                });
                changed = has_moved[moved] = has_moved[kept] = true;
            }
        }
        place_nodes();
        return changed;
    }

    /// A point that moves only a little keeps its own height, so that the node takes the middle of them all.
    void move_to_node(EdgePoint& point, std::size_t node) const {
        const Vec3 way = place_of(node) - point.position;
        point.position += glm::length(in_view(way)) < slack_ ? in_view(way) : way;
        point.spread = gatherings_[node].spread();
        point.node = node;
    }

    static std::vector<Segment> lone_ones(const std::vector<Segment>& list) {
        std::vector<Segment> lone;
        std::ranges::copy_if(list, std::back_inserter(lone),
                             [&](const Segment& segment) { return is_lone(list, segment); });
        return lone;
    }

    /// In order.
    static std::vector<std::size_t> ends_of(const std::vector<Segment>& list) {
        std::vector<std::size_t> ends;
        for (const Segment& segment : list) {
            ends.insert(ends.end(), {segment.nodes.first, segment.nodes.second});
        }
        std::ranges::sort(ends);
        return ends;
    }

    /// Adds a point to each segment with no partner, at the node of another such that lies nearest to it.
    bool split_lone_segments() {
        const std::vector<Segment> list = lone_ones(segments());
        const BoxTree tree = tree_of(ends_of(list));
        std::array<std::vector<EdgePoint>, 2> added;
        for (const Segment& segment : list) {
            if (std::optional<EdgePoint> point = point_at_near_node(segment, tree)) {
                point->position += in_view(place_of(point->node) - point->position);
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
                    glm::mix(start.hinge, end.hinge, fraction),
                    std::lerp(start.along, end.along, fraction),
                    std::lerp(start.spread, end.spread, fraction),
                    item.id,
                    true};
                const double miss = glm::distance(item.bounds.min, from + way * fraction);
                if (item.id < first_parted_ && item.id != start.node && item.id != end.node &&
                    point.along > start.along && point.along < end.along && miss < nearest &&
                    is_level_with(item.id, point.position) &&
                    crossed_area(segment.side, start, point) + crossed_area(segment.side, point, end) == 0) {
                    nearest = miss;
                    found = point;
                }
            });
        return found;
    }

    void measure_flaws() {
        const std::vector<Segment> list = segments();
        for (const Segment& segment : list) {
            if (is_lone(list, segment) || crossed_area(segment) > 0) {
                creases_.flaws += slack_ + glm::distance(place_of(segment.nodes.first), place_of(segment.nodes.second));
            }
        }
    }

    /// Both sides are cut at the same place across the tile, so that a kerb meets a kerb even if their widths differ.
    [[nodiscard]] double shared_spread(const EdgePoint& point) const {
        if (point.spread == 0 && point.is_cut) {
            return point.spread;
        }
        const double mean = gatherings_[point.node].spread();
        return point.is_cut ? mean : std::max(1.0, mean);
    }

    void part_tall_nodes() {
        for (std::vector<EdgePoint>& edge : creases_.edges) {
            for (EdgePoint& point : edge) {
                if (point.node == EdgePoint::no_node) {
                    continue;
                }
                if (const Gathering& all = gatherings_[point.node];
                    all.highest - all.lowest > joinable_step(ribbon_, all.lateral) + 4 * slack_) {
                    point.position = glm::mix(point.hinge, point.position, open_core_share);
                    point.spread *= open_core_share;
                    point.node = creases_.nodes.size();
                    creases_.nodes.emplace_back();
                }
            }
            if (ribbon_.zone().whole.ring) {
                edge.back().node = edge.front().node;
            }
        }
        place_nodes();
    }

    /// Where both sides are cut back to the line, as where it crosses itself, they must end at the same node.
    void join_pinches() {
        DisjointSets sets(creases_.nodes.size());
        for (const std::size_t side : ribbon_sides) {
            std::vector<EdgePoint>& other = creases_.edges[1 - side];
            const auto is_on_line = [&](const EdgePoint& point) {
                return point.node != EdgePoint::no_node && shared_spread(point) == 0;
            };
            for (const EdgePoint& point : creases_.edges[side]) {
                const auto next = std::ranges::lower_bound(other, point.along, {}, &EdgePoint::along);
                if (is_on_line(point) && is_on_line(*next) && next->along == point.along) {
                    sets.join(point.node, next->node);
                } else if (is_on_line(point) && is_on_line(*next) && is_on_line(*(next - 1))) {
                    other.insert(next, point);
                }
            }
        }
        relabel(sets);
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
            const double widening = shared_spread(edge[i]) - edge[i].spread;
            const auto [points, room] = points_after(edge, static_cast<std::ptrdiff_t>(i), direction);
            const double run = std::min(room, run_per_lift * std::max({std::abs(lift), glm::length(tilt),
                                                                       std::abs(widening) * ribbon_.reach()}));
            for (const auto& [point, away] : points) {
                const double weight = away < run ? 1 - away / run : 0;
                point->position += axis_ * (lift * weight);
                point->riser += tilt * weight;
                point->spread += widening * weight;
            }
        }
    }

    const Ribbon& ribbon_;
    Vec3 axis_;
    double grain_;
    double slack_;
    Creases creases_;
    std::vector<Gathering> gatherings_;
    std::size_t first_parted_ = 0;  // Nodes from this one on came from a tall one, and stay apart.
};

/// Both kinds of claim then come to the same.
bool has_even_arms(const Ribbon& ribbon) {
    constexpr double evenness = 1e-3;
    return std::ranges::all_of(ribbon_sides, [&](std::size_t side) {
        const auto reach = [&](const Slice& slice) { return reach_in_view(slice, side, ribbon.zone().view.axis); };
        const auto [shortest, longest] = std::ranges::minmax(ribbon.slices(), {}, reach);
        return reach(longest) - reach(shortest) <= evenness * reach(longest);
    });
}

}  // namespace

Creases find_creases(const Ribbon& ribbon, double grain) {
    Creases exact = CreaseJoiner(ribbon, Claim::by_spread, grain).join();
    if (exact.flaws == 0 || has_even_arms(ribbon)) {
        return exact;
    }
    Creases evened = CreaseJoiner(ribbon, Claim::by_distance, grain).join();
    return std::move(evened.flaws < exact.flaws ? evened : exact);
}

}  // namespace splinecast
