// Where a glTF file puts things: its nodes' transforms, their GPU instances, and the joints of its skins.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "formats/gltf/read/gltf_document.hpp"
#include "mesh/transform.hpp"

namespace splinecast {

/// The node's GPU-instancing attributes, as an object of accessor indices, or else null.
[[nodiscard]] tinygltf::Value instance_attributes(const tinygltf::Node& node);

/// The document must outlive this object.
class GltfPlacement {
public:
    /// Throws if a node has two parents.
    explicit GltfPlacement(const GltfDocument& document);

    [[nodiscard]] bool has_parent(int node) const { return parents_.contains(node); }

    /// Throws if the node is its own ancestor, or nests past the limit.
    [[nodiscard]] Matrix world_of(int node, std::size_t depth = 1);

    /// The world matrix of each of the node's GPU instances, or just its own.
    [[nodiscard]] std::vector<Matrix> places_of(int node);

    /// The matrix of each joint of a skin, from the mesh to the world, with the nodes at rest.
    [[nodiscard]] const std::vector<Matrix>& joints_of(int skin);

private:
    [[nodiscard]] Matrix local_matrix(int index) const;

    const GltfDocument& document_;
    std::map<int, int> parents_;
    std::map<int, Matrix> worlds_;
    std::map<int, std::vector<Matrix>> skins_;
};

}  // namespace splinecast
