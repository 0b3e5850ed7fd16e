#include "generate/creases/crease_graph.hpp"

namespace splinecast {
namespace {

/// Fractions of the ribbon's reach: the slack, and the widest spike.
constexpr double slack_share = 0.02;
constexpr double spike_share = 0.1;

/// The longest jump, as a fraction of the widest spike.
constexpr double jump_share = 1e-4;

/// Slices are only nearly perpendicular to the line, so at a gentle crease a few arms may slip between two slabs and
/// stay whole. The edge jumps out to them and back, over less than `width`.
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

}  // namespace

CreaseGraph::CreaseGraph(const Ribbon& ribbon, Claim claim, double grain) : ribbon_(&ribbon), grain_(grain) {
    const MedialAxis medial_axis(ribbon, claim, grain);
    for (const std::size_t side : ribbon_sides) {
        take_edge(without_spikes(medial_axis.edge(side), spike_share * ribbon.reach()), creases.edges[side]);
    }
    place_nodes();
}

void CreaseGraph::take_edge(const std::vector<ArmEnd>& ends, std::vector<EdgePoint>& edge) {
    const bool is_ring = ribbon_->zone().whole.ring;
    const std::size_t before_first = is_ring ? ends.size() - 2 : 0;
    const std::size_t after_last = is_ring ? 1 : ends.size() - 1;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const Slice slice = ribbon_->at(ribbon_->slab_at(ends[i].along), ends[i].along);
        edge.push_back({{ends[i].position, slice.riser},
                        slice.hinge,
                        ends[i].along,
                        ends[i].spread,
                        EdgePoint::no_node,
                        ends[i].is_cut});
        if (ends[i > 0 ? i - 1 : before_first].is_cut || ends[i].is_cut ||
            ends[i + 1 < ends.size() ? i + 1 : after_last].is_cut) {
            edge.back().node = creases.nodes.size();
            creases.nodes.emplace_back();
        }
    }
}

double CreaseGraph::slack() const {
    return slack_share * ribbon_->reach();
}

bool CreaseGraph::is_level_with(std::size_t node, const Vec3& place) const {
    return std::abs(glm::dot(place_of(node) - place, axis())) <=
           joinable_step(*ribbon_, gatherings_[node].lateral) + slack();
}

void CreaseGraph::place_nodes() {
    gatherings_.assign(creases.nodes.size(), {});
    for (const std::size_t side : ribbon_sides) {
        for (std::size_t i = 0; i < creases.edges[side].size(); ++i) {
            if (const std::size_t node = creases.edges[side][i].node; node != EdgePoint::no_node) {
                gatherings_[node].members.push_back({side, i});
            }
        }
    }
    for (std::size_t node = 0; node < gatherings_.size(); ++node) {
        Gathering& all = gatherings_[node];
        CreaseNode sum;
        double lowest = infinity;
        double highest = -infinity;
        for (const Member& member : all.members) {
            const EdgePoint& own = point(member);
            sum = {sum.position + own.position, sum.riser + own.riser};
            lowest = std::min(lowest, glm::dot(own.position, axis()));
            highest = std::max(highest, glm::dot(own.position, axis()));
            all.spread += own.spread;
            all.lateral = std::max(all.lateral, own.spread * ribbon_->reach());
        }
        if (const auto count = static_cast<double>(all.members.size()); count > 0) {
            all.spread /= count;
            all.step = highest - lowest;
            creases.nodes[node] = {in_view(sum.position / count) + axis() * ((lowest + highest) / 2),
                                   sum.riser / count};
        }
    }
}

void CreaseGraph::relabel(DisjointSets& sets) {
    for (std::vector<EdgePoint>& edge : creases.edges) {
        for (EdgePoint& own : edge) {
            own.node = own.node == EdgePoint::no_node ? own.node : sets.root(own.node);
        }
    }
    place_nodes();
}

std::vector<CreaseGraph::Segment> CreaseGraph::segments() const {
    std::vector<Segment> list;
    for (const std::size_t side : ribbon_sides) {
        const std::vector<EdgePoint>& edge = creases.edges[side];
        for (std::size_t i = 0; i + 1 < edge.size(); ++i) {
            if ((edge[i].is_cut || edge[i + 1].is_cut) && edge[i].node != edge[i + 1].node) {
                list.push_back({{side, i}, std::minmax(edge[i].node, edge[i + 1].node)});
            }
        }
    }
    std::ranges::stable_sort(list, {}, &Segment::nodes);
    for (Segment& segment : list) {
        segment.is_lone = std::ranges::equal_range(list, segment.nodes, {}, &Segment::nodes).size() % 2 == 1;
    }
    return list;
}

BoxTree CreaseGraph::tree_of(const std::vector<std::size_t>& nodes) const {
    std::vector<BoxTree::Item> items;
    items.reserve(nodes.size());
    for (const std::size_t node : nodes) {
        items.push_back({node, {in_view(place_of(node)), in_view(place_of(node))}});
    }
    return BoxTree(std::move(items));
}

double CreaseGraph::crossed_area(std::size_t side, const EdgePoint& start, const EdgePoint& end) const {
    const auto tip_of = [&](const EdgePoint& own) {
        return own.node == EdgePoint::no_node ? own.position : place_of(own.node);
    };
    double area = 0;
    for (const Vec3& base : {tip_of(end) - tip_of(start), end.hinge - start.hinge}) {
        for (const Vec3& arm : {tip_of(start) - start.hinge, tip_of(end) - end.hinge}) {
            if (const double forward = sign_of_side(side) * glm::dot(glm::cross(base, arm), axis()); forward < 0) {
                area = std::max(area, -forward - grain_ * std::max(glm::length(arm), glm::length(base)) / 4);
            }
        }
    }
    return area / 2;
}

double CreaseGraph::crossed_area(const Member& start) const {
    return crossed_area(start.side, point(start), point({start.side, start.index + 1}));
}

}  // namespace splinecast
