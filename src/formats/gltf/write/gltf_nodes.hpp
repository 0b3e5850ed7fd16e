// A glTF model's nodes. They are streamed as text, since tinygltf needs 1.4 GB to write a million of them.
#pragma once

#include "formats/common/ordered_text.hpp"
#include "formats/gltf/write/gltf_buffer.hpp"
#include "model/model.hpp"

namespace splinecast {

constexpr const char* gpu_instancing_extension = "EXT_mesh_gpu_instancing";

/// Each of the model's nodes becomes a glTF node that holds what is bent or baked, with children for its instances and
/// for its own children. If that takes several meshes, each is in a child too. A chunked root has such a tree under it
/// for each chunk.
class GltfNodes {
public:
    /// Adds to the buffer whatever the nodes draw. The model must outlive both.
    GltfNodes(const Model& model, GltfBuffer& buffer);

    [[nodiscard]] const std::vector<int>& roots() const { return roots_; }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] bool uses_gpu_instancing() const { return uses_gpu_instancing_; }

    /// Appends the entries of the `nodes` array, without its brackets.
    void write(OutputStream& file) const;

private:
    /// Consecutive instances of a node that lie in one chunk.
    struct InstanceBatch {
        InstanceSet set;
        std::size_t first_number = 0;  // The first one's index among the node's instances of that part.
    };

    /// The indices of a node's children, as half-open ranges.
    using Children = std::vector<std::pair<std::size_t, std::size_t>>;

    struct Chunk {
        GltfBuffer::Meshes meshes;
        std::vector<InstanceBatch> instances;
    };

    /// What a node holds in each chunk. It has every chunk that one of its children has.
    struct SplitNode {
        const Node* node = nullptr;
        std::map<std::size_t, Chunk> chunks;
        std::vector<SplitNode> children;
    };

    SplitNode split_into_chunks(const Node& node, GltfBuffer& buffer) const;
    void add_root(const Node& node, GltfBuffer& buffer);
    void add_chunk(SplitNode& split, std::size_t number, const Vec3& translation, GltfBuffer& buffer);
    void add_moving(const Node& node, GltfBuffer& buffer);
    const std::vector<int>& shared_meshes(const std::shared_ptr<const MeshData>& mesh, GltfBuffer& buffer);
    void add_plain_nodes(const Node& node, const InstanceBatch& batch, GltfBuffer& buffer);
    void add_gpu_nodes(const Node& node, const InstanceSet& set, std::size_t chunk, GltfBuffer& buffer);

    /// `keys` is the text of any more members, each after a comma.
    void add_node(const std::string& name, const std::string& keys, const Pose& pose = {},
                  const Children& children = {});
    void add_text(std::string text);

    std::vector<Rows> text_;  // The text of the nodes, with each child before its parent.
    std::vector<int> roots_;
    std::size_t count_ = 0;
    Packing packing_;  // Of the layer that is being added.
    std::map<std::pair<const MeshData*, Compression>, std::vector<int>> shared_meshes_;
    std::map<std::string, std::size_t> gpu_names_;  // How often each name for a GPU-instanced node has been used.
    bool uses_gpu_instancing_ = false;
};

}  // namespace splinecast
