// Adds compressed blocks to a GltfBuffer. Their sizes depend on their vertices, so each block is packed once to lay the
// buffer out and again to write it, and memory stays flat.
#include "core/digest.hpp"
#include "core/job.hpp"
#include "core/parallel.hpp"
#include "formats/gltf/write/gltf_buffer.hpp"

namespace splinecast {
namespace {

std::vector<PackedGroup> packed_block(const BlockSource& source, std::size_t block, const Packing& packing) {
    std::vector<Geometry> parts;
    source.fill(block, Fill::everything, parts);
    return pack_block(source.surfaces(), std::move(parts), packing);
}

/// In the order in which they are laid out and written.
std::vector<PackedArray*> arrays_in(std::vector<PackedGroup>& groups) {
    std::vector<PackedArray*> arrays;
    for (PackedGroup& group : groups) {
        for (PackedPrimitive& primitive : group.primitives) {
            std::ranges::for_each(primitive.arrays, [&](PackedArray& array) { arrays.push_back(&array); });
        }
    }
    return arrays;
}

}  // namespace

struct GltfBuffer::MeasuredBlock {
    std::vector<PackedGroup> groups;  // Their bytes have been dropped.
    std::vector<ArrayKey> keys;
};

int GltfBuffer::add_packed_array(const ArrayKey& key, Compression compression) {
    const PackedArray::Layout& layout = key.layout;
    const bool is_index = layout.attribute.empty();
    const int view = add_view(key.bytes, is_index ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER,
                              is_index ? 0 : layout.stride);
    if (compression == Compression::meshopt) {
        views_.back().decoded = {decoded_size_, layout.count, layout.stride};
        decoded_size_ += glb::aligned(layout.count * layout.stride);
    }
    const int accessor = add_accessor(view, layout.count, layout.width, layout.component_type);
    model_.accessors.back().normalized = layout.is_normalized;
    return accessor;
}

std::vector<int> GltfBuffer::add_packed_block(const BlockSource& source, const MeasuredBlock& block,
                                              Compression compression, Meshes& meshes) {
    std::vector<int> written;
    for (const PackedGroup& group : block.groups) {
        for (const auto& [surface, bounds, arrays] : group.primitives) {
            tinygltf::Primitive primitive = primitive_for(source.surfaces()[surface]);
            for (const PackedArray& array : arrays) {
                const ArrayKey& key = block.keys[written.size()];
                const auto [known, is_new] = packed_accessors_.try_emplace({key, compression});
                known->second = is_new ? add_packed_array(key, compression) : known->second;
                written.push_back(is_new ? known->second : no_accessor);
                const std::string& name = array.layout.attribute;
                (name.empty() ? primitive.indices : primitive.attributes[name]) = known->second;
            }
            tinygltf::Accessor& positions =
                model_.accessors[static_cast<std::size_t>(primitive.attributes["POSITION"])];
            positions.minValues = {bounds.min.x, bounds.min.y, bounds.min.z};
            positions.maxValues = {bounds.max.x, bounds.max.y, bounds.max.z};
            add_primitive(std::move(primitive), group.pose, meshes);
        }
    }
    return written;
}

void GltfBuffer::add_packed_source(const std::shared_ptr<const BlockSource>& source, const Packing& packing,
                                   Chunks& chunks) {
    std::vector<MeasuredBlock> measured(source->blocks().size());
    ProgressMeter progress("compressing", measured.size());
    parallel_for(measured.size(), [&](std::size_t block) {
        measured[block].groups = packed_block(*source, block, packing);
        for (PackedArray* array : arrays_in(measured[block].groups)) {
            measured[block].keys.push_back({array->layout, array->bytes.size(), Digest().add(array->bytes).value()});
            std::string().swap(array->bytes);
        }
        progress.advance();
    });
    for (std::size_t block = 0; block < measured.size(); ++block) {
        if (measured[block].keys.empty()) {
            continue;
        }
        jobs_.emplace_back([=, this,
                            accessors = add_packed_block(*source, measured[block], packing.compression,
                                                         chunks[source->blocks()[block].chunk])](Worker& worker) {
            std::vector<PackedGroup> groups = packed_block(*source, block, packing);
            const std::vector<PackedArray*> arrays = arrays_in(groups);
            for (std::size_t i = 0; i < arrays.size(); ++i) {
                if (accessors[i] != no_accessor) {
                    write_accessor(worker, accessors[i], arrays[i]->bytes);
                }
            }
        });
    }
}

}  // namespace splinecast
