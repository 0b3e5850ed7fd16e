// A glTF model's nodes. They are streamed as text, since tinygltf needs 1.4 GB to write a million of them.
#pragma once

#include "generate/layer_plan.hpp"
#include "io/gltf_buffer.hpp"
#include "io/ordered_text.hpp"

namespace splinecast {

constexpr const char* gpu_instancing_extension = "EXT_mesh_gpu_instancing";

/// Each layer is one root node, which holds what is bent or baked, with children for its instances.
class GltfNodes {
public:
    /// Adds to the buffer whatever the nodes draw. The layers must outlive both.
    GltfNodes(const std::vector<Layer>& layers, GltfBuffer& buffer);

    [[nodiscard]] const std::vector<int>& roots() const { return roots_; }
    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] bool uses_gpu_instancing() const { return uses_gpu_instancing_; }

    /// Appends the entries of the `nodes` array, without its brackets.
    void write(OutputFile& file) const;

private:
    void add_layer(const LayerPlan& layer, GltfBuffer& buffer);
    int shared_mesh(const std::shared_ptr<const MeshData>& mesh, GltfBuffer& buffer);
    void add_plain_nodes(const LayerPlan& layer, const InstanceSet& set, std::size_t first_number, GltfBuffer& buffer);
    void add_gpu_nodes(const LayerPlan& layer, const InstanceSet& set, GltfBuffer& buffer);
    void add_text(std::string text);

    std::vector<Rows> text_;  // Each child's text ends with a comma, and comes before its root's.
    std::vector<int> roots_;
    std::size_t count_ = 0;
    std::map<const MeshData*, int> shared_meshes_;
    std::map<std::string, std::size_t> gpu_names_;  // How often each has been used.
    bool uses_gpu_instancing_ = false;
};

}  // namespace splinecast
