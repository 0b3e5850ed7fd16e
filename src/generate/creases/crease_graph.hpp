// The trimmed edges of a ribbon as a graph, while their points are being gathered into nodes.
#pragma once

#include "core/disjoint_sets.hpp"
#include "generate/creases/crease_edges.hpp"

namespace splinecast {

/// The edges' points keep their own positions, and each node is in the middle of its points. The ribbon must outlive
/// the graph.
class CreaseGraph {
public:
    /// A point, by its side and its index in that side's edge.
    struct Member {
        std::size_t side = 0;
        std::size_t index = 0;
    };

    /// A trimmed stretch of edge between two different nodes.
    struct Segment {
        Member start;
        std::pair<std::size_t, std::size_t> nodes;  // The lower number first.
        bool is_lone = false;                       // The segment has no partner between the same nodes.
    };

    /// What a node's points add up to.
    struct Gathering {
        std::vector<Member> members;
        double spread = 0;   // The mean of the points' spreads.
        double step = 0;     // Metres along the axis, from the lowest point to the highest.
        double lateral = 0;  // Metres from the line, at the most.
    };

    /// Every point at an end of a trimmed stretch starts with a node of its own.
    CreaseGraph(const Ribbon& ribbon, Claim claim, double grain);

    [[nodiscard]] const Ribbon& ribbon() const { return *ribbon_; }
    [[nodiscard]] const Vec3& axis() const { return ribbon_->zone().view.axis; }
    [[nodiscard]] double grain() const { return grain_; }

    /// Metres by which a point may be moved to find a partner.
    [[nodiscard]] double slack() const;

    [[nodiscard]] EdgePoint& point(const Member& member) { return creases.edges[member.side][member.index]; }
    [[nodiscard]] const EdgePoint& point(const Member& member) const {
        return creases.edges[member.side][member.index];
    }
    [[nodiscard]] const Gathering& gathering(std::size_t node) const { return gatherings_[node]; }
    [[nodiscard]] const Vec3& place_of(std::size_t node) const { return creases.nodes[node].position; }
    [[nodiscard]] Vec3 in_view(const Vec3& v) const { return perpendicular_to(axis(), v); }

    /// Whether a place is near enough to the node's height to be joined to it.
    [[nodiscard]] bool is_level_with(std::size_t node, const Vec3& place) const;

    /// Recomputes each node from its points. Call this after the points have changed.
    void place_nodes();

    /// Merges nodes, by giving each point the root of its node's set.
    void relabel(DisjointSets& sets);

    [[nodiscard]] std::vector<Segment> segments() const;

    /// A BoxTree of these nodes' positions, projected into the view.
    [[nodiscard]] BoxTree tree_of(const std::vector<std::size_t>& nodes) const;

    /// The area that is turned over between the arms to two neighbouring points, beyond what the grain explains.
    [[nodiscard]] double crossed_area(std::size_t side, const EdgePoint& start, const EdgePoint& end) const;
    [[nodiscard]] double crossed_area(const Member& start) const;

    Creases creases;

private:
    void take_edge(const std::vector<ArmEnd>& ends, std::vector<EdgePoint>& edge);

    const Ribbon* ribbon_;
    double grain_;
    std::vector<Gathering> gatherings_;
};

}  // namespace splinecast
