// All that a job has planned, as a tree of nodes.
#pragma once

#include <filesystem>

#include "model/layer_plan.hpp"
#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {

/// A ground that is to be written as a heightmap, beside the model.
struct HeightmapOutput {
    std::filesystem::path file;
    std::shared_ptr<const Ground> ground;
    std::size_t side = 0;  // Its pixels a side. 0: it is on the ground's own grid.
};

/// A model is cheap to copy, since layers are handles. The nodes that it gives last as long as it does.
struct Model {
    std::vector<Layer> layers;  // Each is a root node.
    std::vector<std::shared_ptr<const CarvedGround>> carved_grounds;
    std::vector<HeightmapOutput> heightmaps;
    std::vector<std::shared_ptr<const Network>> networks;

    /// Every node, with each parent before its children.
    [[nodiscard]] std::vector<const Node*> nodes() const;

    /// The number of triangles drawn: each instance counts, and colliders and further levels of detail do not.
    [[nodiscard]] std::uint64_t triangle_count() const;
};

}  // namespace splinecast
