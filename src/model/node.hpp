// A named part of a model: what generators make and writers read. It holds plans, and no vertex is made until a writer
// asks for a block.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/block_source.hpp"
#include "model/instances.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// The pose of a camera or a mesh in each frame of an animation. Consecutive quaternions never have a negative dot
/// product.
struct Motion {
    struct Moment {
        double time = 0;
        Vec3 position{};
        glm::dquat rotation{};
    };

    std::vector<Moment> moments;
    std::shared_ptr<const MeshData> mesh;  // Null: a camera.
    double fov = 0;                        // A camera's vertical field of view, in radians.

    std::vector<std::vector<Moment>> followers;  // The other cars of a train, at the same times.

    /// The force that a rider feels is in units of g, in the rider's frame.
    struct Feel {
        double speed = 0;
        double up = 0;
        double left = 0;
    };
    std::vector<Feel> feels;  // One for each moment, if they were asked for.
};

struct Node {
    std::string name;
    std::string name_suffix;  // The suffix follows any chunk's number, as in `road_chunk_3-colonly`.
    /// Floats are stored relative to this, so that a node far from the world's origin keeps its precision.
    Vec3 origin{};
    /// If set, a file gets a node for each chunk that the blocks and instances name, in place of this one.
    bool is_chunked = false;
    bool is_collider = false;      // The node is for a physics engine, and is neither drawn nor counted.
    std::size_t detail_level = 0;  // Above 0, the node is a simpler copy of another, for an engine to swap in.

    BlockSources blocks;  // Their vertices are relative to `origin`.
    std::vector<InstanceSet> instances;
    Instancing instancing = Instancing::nodes;
    std::optional<Motion> motion;  // Only a root has one.

    std::vector<Node> children;  // They share their parent's origin and chunks.

    /// Whether the node shows in a picture, and counts among the model's triangles.
    [[nodiscard]] bool is_drawn() const { return !is_collider && detail_level == 0; }

    /// An empty node that can be this one's child.
    [[nodiscard]] Node child(std::string suffix) const {
        return {.name = name,
                .name_suffix = std::move(suffix),
                .origin = origin,
                .is_chunked = is_chunked,
                .instancing = instancing};
    }

    /// What a file calls one chunk of the node, or all of it if it is not chunked. `part` names something in that.
    [[nodiscard]] std::string name_in_chunk(std::size_t chunk, const std::string& part = {}) const;

    /// The number of the node's own triangles, without its children's. Each instance counts.
    [[nodiscard]] std::uint64_t triangle_count() const;

    /// This node and all below it, with each parent before its children.
    [[nodiscard]] std::vector<const Node*> subtree() const;
};

}  // namespace splinecast
