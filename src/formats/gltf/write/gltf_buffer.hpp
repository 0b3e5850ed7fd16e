// A glTF model's meshes and binary data. Every offset is settled first, and then threads fill the buffer in any order.
#pragma once

#include <functional>

#include <tiny_gltf.h>

#include "formats/gltf/glb.hpp"
#include "formats/gltf/write/gltf_material_tables.hpp"
#include "formats/gltf/write/gltf_packing.hpp"
#include "model/block_source.hpp"
#include "model/instances.hpp"
#include "model/model.hpp"
#include "platform/output/aligned_writer.hpp"

namespace splinecast {

constexpr const char* quantization_extension = "KHR_mesh_quantization";
constexpr const char* meshopt_extension = "EXT_meshopt_compression";

class GltfBuffer {
public:
    /// The tables must outlive the buffer.
    explicit GltfBuffer(const GltfMaterialTables& materials) : materials_(&materials) {}

    /// Godot refuses a mesh with more.
    static constexpr std::size_t most_primitives = 256;

    /// The primitives of one glTF mesh, and the pose that its node must have.
    struct PosedMesh {
        Pose pose;
        std::vector<tinygltf::Primitive> primitives;
    };
    using Meshes = std::vector<PosedMesh>;

    /// The meshes of each of a layer's chunks that has any, by the chunk's number.
    using Chunks = std::map<std::size_t, Meshes>;

    void add_source(const std::shared_ptr<const BlockSource>& source, const Packing& packing, Chunks& chunks);

    /// Adds a mesh, and gives its index.
    int add_mesh(const std::string& name, std::vector<tinygltf::Primitive> primitives);

    /// Adds a camera, and gives its index.
    int add_camera(const std::string& name, double fov);

    /// Adds a node's motion. All motions are in one animation, so that they play together. The moments must outlive the
    /// buffer.
    void add_motion(const std::string& name, const std::vector<Motion::Moment>& moments, const Vec3& origin,
                    std::size_t node);

    struct InstanceAccessors {
        int translation = 0;
        int rotation = 0;
        int scale = 0;
    };

    /// Adds the poses, relative to `origin`, of the instances that use the set's mesh at index `mesh`.
    InstanceAccessors add_instances(const InstanceSet& set, std::size_t mesh, const Vec3& origin);

    /// Adds a buffer view of the bytes, and gives its index. The bytes must outlive the buffer.
    int add_bytes(std::string_view bytes);

    /// The buffer's size in bytes, which is a multiple of four.
    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// The size of the second buffer, which no file holds: a reader decodes the compressed views into it.
    [[nodiscard]] std::uint64_t decoded_size() const { return decoded_size_; }
    [[nodiscard]] bool is_quantised() const { return !packed_accessors_.empty(); }

    /// The meshes and accessors. Positions have their true bounds only after `write`.
    [[nodiscard]] const tinygltf::Model& model() const { return model_; }

    /// The `bufferViews` array. tinygltf would drop their extensions.
    [[nodiscard]] Json views() const;

    /// Writes the whole buffer, starting at an offset in the file.
    void write(OutputStream& file, std::uint64_t start);

private:
    /// Each thread's memory, which it uses again for each block.
    struct Worker {
        AlignedWriter file;
        std::uint64_t start = 0;
        std::vector<Geometry> parts;
        std::vector<std::uint16_t> short_indices;
        std::vector<Index> long_indices;
    };

    struct View {
        std::uint64_t offset = 0;
        std::uint64_t bytes = 0;
        std::size_t stride = 0;
        int target = 0;

        /// Where a view that meshopt has encoded lies in the second buffer.
        struct Decoded {
            std::uint64_t offset = 0;
            std::size_t count = 0;
            std::size_t stride = 0;
        };
        std::optional<Decoded> decoded;
    };

    /// Packed arrays that are the same are stored once.
    struct ArrayKey {
        PackedArray::Layout layout;
        std::size_t bytes = 0;
        std::size_t digest = 0;

        auto operator<=>(const ArrayKey&) const = default;
    };

    struct MeasuredBlock;
    static constexpr int no_accessor = -1;

    static void add_primitive(tinygltf::Primitive primitive, const Pose& pose, Meshes& meshes);
    [[nodiscard]] tinygltf::Primitive primitive_for(const Surface& surface) const;
    void add_plain_source(const std::shared_ptr<const BlockSource>& source, Chunks& chunks);

    void add_packed_source(const std::shared_ptr<const BlockSource>& source, const Packing& packing, Chunks& chunks);
    /// Gives the accessor to write each of the block's arrays to, or `no_accessor` if an earlier one is the same.
    std::vector<int> add_packed_block(const BlockSource& source, const MeasuredBlock& block, Compression compression,
                                      Meshes& meshes);
    int add_packed_array(const ArrayKey& key, Compression compression);

    int add_view(std::uint64_t bytes, int target, std::size_t stride = 0);
    int add_accessor(int view, std::size_t count, std::size_t width,
                     int component_type = TINYGLTF_COMPONENT_TYPE_FLOAT);
    int add_floats(std::size_t count, std::size_t width, int target);
    tinygltf::Primitive add_pattern(const Surface& surface, const Counts& counts);
    void add_shape(const Surface& surface, const Counts& counts, tinygltf::Primitive& primitive);

    void write_block(Worker& worker, const BlockSource& source, std::size_t block,
                     const std::map<std::size_t, tinygltf::Primitive>& primitives);
    void write_view(Worker& worker, int view, std::string_view bytes, std::uint64_t offset = 0) const;
    void write_accessor(Worker& worker, int accessor, std::string_view bytes, std::uint64_t offset = 0) const;
    /// These write a portion of a primitive, after the `done` that came before it.
    void write_shape(Worker& worker, const tinygltf::Primitive& primitive, const Geometry& part, const Counts& done);
    void write_pattern(Worker& worker, const tinygltf::Primitive& primitive, const Surface& surface,
                       const Geometry& part, const Counts& done) const;

    const GltfMaterialTables* materials_;
    tinygltf::Model model_;
    std::vector<View> views_;
    std::uint64_t size_ = 0;
    std::uint64_t decoded_size_ = 0;
    std::map<std::pair<ArrayKey, Compression>, int> packed_accessors_;
    std::vector<std::function<void(Worker&)>> jobs_;  // Tasks that each write part of the buffer, by rising offset.
};

}  // namespace splinecast
