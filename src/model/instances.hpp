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
    Pose pose;         // The prepared mesh's pose in the world. It never mirrors.
    double shear = 0;  // Before the pose, the mesh rises by this much for each unit of its z.
    double lift = 0;   // If its set has a footing on the ground: the height of its origin over that ground.

    [[nodiscard]] Matrix matrix() const;
};

enum class Part { post, panel, prop, foot };

/// The instances of one part, in order along a line.
struct InstanceSet {
    Part part = Part::post;
    std::vector<std::shared_ptr<const MeshData>> meshes{nullptr};  // Null stands for no mesh.
    std::size_t count = 0;
    std::function<Instance(std::size_t)> at;  // Gives the instance at an index. Safe from many threads.
    std::vector<std::uint32_t> picks;         // Each instance's index into `meshes`. Empty: all use the first.
    bool sheared = false;
    Footing footing;
    Chunking chunking;
    bool moves = false;  // The set is the first pose of the layer's motion, for outputs that cannot animate.

    /// Whether the instances must become plain triangles: a node or a GPU instance can hold neither a shear nor the
    /// ground's shape.
    [[nodiscard]] bool needs_baking() const { return sheared || footing.ground; }

    [[nodiscard]] std::size_t pick(std::size_t index) const { return picks.empty() ? 0 : picks[index]; }

    [[nodiscard]] std::size_t chunk_of(std::size_t index) const {
        return chunking.count > 1 ? chunking.at(at(index).distance) : chunking.first;
    }

    /// The instances from index `first` up to, but not including, `end`.
    [[nodiscard]] InstanceSet slice(std::size_t first, std::size_t end) const;

    /// How many instances use the mesh at this index in `meshes`.
    [[nodiscard]] std::size_t uses(std::size_t mesh) const;

    /// The indices of the meshes that are not null, and are used.
    [[nodiscard]] std::vector<std::size_t> drawn_meshes() const;
};

}  // namespace splinecast
