// A trimmed ribbon's two edges, and the nodes at which they meet.
#pragma once

#include "generate/creases/medial_axis.hpp"

namespace splinecast {

/// An upright line at which stretches of edge meet. A point on it lies at `position + rise * riser`.
struct CreaseNode {
    Vec3 position{};
    Vec3 riser{};
};

struct EdgePoint : CreaseNode {
    static constexpr std::size_t no_node = SIZE_MAX;

    Vec3 hinge{};
    double along = 0;
    double spread = 1;
    std::size_t node = no_node;  // Both ends of a trimmed stretch of edge have a node.
    bool is_cut = false;         // The arm is cut short here. True at one or both ends of a trimmed stretch.
};

/// Two stretches of edge that run between the same two nodes are the two sides of one crease.
struct Creases {
    std::array<std::vector<EdgePoint>, 2> edges;  // For each side, from the ribbon's start to its end.
    std::vector<CreaseNode> nodes;
};

}  // namespace splinecast
