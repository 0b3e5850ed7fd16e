// All that a job has planned, as a tree of nodes.
#pragma once

#include "model/layer_plan.hpp"

namespace splinecast {

/// A model is cheap to copy, since layers are handles. The nodes that it gives last as long as it does.
struct Model {
    std::vector<Layer> layers;  // Each is a root node.

    /// Every node, with each parent before its children.
    [[nodiscard]] std::vector<const Node*> nodes() const;

    /// The number of triangles drawn: each instance counts, and a collider does not.
    [[nodiscard]] std::uint64_t triangle_count() const;
};

}  // namespace splinecast
