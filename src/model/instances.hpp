// Rigid copies of a mesh, worked out as they are asked for.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include <glm/ext/quaternion_double.hpp>

#include "mesh/mesh_data.hpp"
#include "mesh/pose.hpp"
#include "model/chunking.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

struct Instance {
    double distance = 0;
    Pose pose;         // Of the prepared mesh, in the world. It never mirrors.
    double shear = 0;  // Before the pose, the mesh rises by this much for each unit of its z.

    [[nodiscard]] Matrix matrix() const;
};

enum class Part { post, panel, prop };

/// The instances of one part, in order along a line.
struct InstanceSet {
    Part part = Part::post;
    std::vector<std::shared_ptr<const MeshData>> meshes{nullptr};  // Null stands for no mesh.
    std::size_t count = 0;
    std::function<Instance(std::size_t)> at;  // Safe from many threads.
    std::vector<std::uint32_t> picks;         // Which of the meshes each instance is. Empty: the first.
    bool sheared = false;
    Footing footing;
    Chunking chunking;
    bool moves = false;  // It is the first pose of the layer's motion, for outputs that cannot move.

    /// A node or a GPU instance can hold neither a shear nor the ground's shape.
    [[nodiscard]] bool needs_baking() const { return sheared || footing.ground; }

    [[nodiscard]] std::size_t pick(std::size_t index) const { return picks.empty() ? 0 : picks[index]; }

    [[nodiscard]] std::size_t chunk_of(std::size_t index) const {
        return chunking.count > 1 ? chunking.at(at(index).distance) : chunking.first;
    }

    /// Those from `first` up to `end`.
    [[nodiscard]] InstanceSet slice(std::size_t first, std::size_t end) const;

    /// How many instances use one of the meshes.
    [[nodiscard]] std::size_t uses(std::size_t mesh) const;

    /// The numbers of the meshes that are not null, and are used.
    [[nodiscard]] std::vector<std::size_t> drawn_meshes() const;
};

}  // namespace splinecast
