#include "formats/gltf/write/gltf_nodes.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/names.hpp"
#include "formats/common/text_output.hpp"
#include "model/bake.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

void append_vector(std::string& text, std::string_view key, std::initializer_list<double> values) {
    text += ",\"";
    text += key;
    text += "\":[";
    append_numbers(text, values);
    text += ']';
}

void append_pose(std::string& text, const Pose& pose) {
    const Pose none;
    if (const Vec3& t = pose.translation; t != none.translation) {
        append_vector(text, "translation", {t.x, t.y, t.z});
    }
    if (const glm::dquat& r = pose.rotation; r != none.rotation) {
        append_vector(text, "rotation", {r.x, r.y, r.z, r.w});
    }
    if (const Vec3& s = pose.scale; s != none.scale) {
        append_vector(text, "scale", {s.x, s.y, s.z});
    }
}

std::string mesh_key(int mesh) {
    return fmt::format(R"(,"mesh":{})", mesh);
}

/// The start of a node's JSON, after a comma unless the node is the first of all.
std::string node_opening(const std::string& name, std::size_t number) {
    return (number == 0 ? "{\"name\":" : ",{\"name\":") + json_quoted(name);
}

}  // namespace

GltfNodes::GltfNodes(const Model& model, GltfBuffer& buffer) {
    for (const Layer& layer : model.layers) {
        const Node& root = layer.plan();
        root.motion ? add_moving(root, buffer) : add_root(root, buffer);
        roots_.push_back(static_cast<int>(count_ - 1));
    }
}

void GltfNodes::add_text(std::string text) {
    text_.push_back({1, [text = std::move(text)](std::size_t, std::string& out) { out += text; }});
}

void GltfNodes::add_node(const std::string& name, const std::string& keys, const Pose& pose, const Children& children) {
    std::string text = node_opening(name, count_++) + keys;
    append_pose(text, pose);
    std::string_view lead = ",\"children\":[";
    for (const auto& [first, end] : children) {
        if (end == first + 1) {
            text.append(std::exchange(lead, ",")).append(std::to_string(first));
        } else if (end > first) {
            add_text(std::exchange(text, {}).append(std::exchange(lead, ",")));
            text_.push_back({end - first, [first = first](std::size_t child, std::string& out) {
                                 out.append(child == 0 ? "" : ",").append(std::to_string(first + child));
                             }});
        }
    }
    add_text(text + (lead == "," ? "]}" : "}"));
}

GltfNodes::SplitNode GltfNodes::split_into_chunks(const Node& node, GltfBuffer& buffer) {
    SplitNode split{&node};
    std::vector<InstanceSet> baked;
    std::map<Part, std::size_t> numbers;
    for (const InstanceSet& set : node.instances) {
        const bool is_baked = set.needs_baking() || node.instancing == Instancing::merge;
        baked.insert(baked.end(), is_baked ? 1 : 0, set);
        for (std::size_t first = 0, end = 0; !is_baked && first < set.count; first = end) {
            const std::size_t chunk = set.chunk_of(first);
            while (end < set.count && set.chunk_of(end) == chunk) {
                ++end;
            }
            if (InstanceSet slice = set.slice(first, end); !slice.drawn_meshes().empty()) {
                split.chunks[chunk].instances.push_back({std::move(slice), numbers[set.part] + first});
            }
        }
        numbers[set.part] += set.count;
    }
    GltfBuffer::Chunks primitives;
    for (const auto& source : node.blocks) {
        buffer.add_source(source, primitives);
    }
    buffer.add_source(bake_instances(baked, node.origin), primitives);
    for (auto& [number, own] : primitives) {
        split.chunks[number].primitives = std::move(own);
    }
    for (const Node& child : node.children) {
        for (const auto& [number, unused] : split.children.emplace_back(split_into_chunks(child, buffer)).chunks) {
            split.chunks.try_emplace(number);
        }
    }
    return split;
}

void GltfNodes::add_root(const Node& node, GltfBuffer& buffer) {
    SplitNode split = split_into_chunks(node, buffer);
    if (!node.is_chunked) {
        add_chunk(split, 0, node.origin, buffer);
        return;
    }
    Children children;
    for (const auto& [number, unused] : split.chunks) {
        add_chunk(split, number, Vec3(0), buffer);
        children.emplace_back(count_ - 1, count_);
    }
    add_node(node.name, {}, {node.origin}, children);
}

void GltfNodes::add_chunk(SplitNode& split, std::size_t number, const Vec3& translation, GltfBuffer& buffer) {
    stop_if_cancelled();
    const Node& node = *split.node;
    Chunk chunk = std::move(split.chunks[number]);
    const std::string name = node.name_in_chunk(number);
    const std::string keys =
        chunk.primitives.empty() ? "" : mesh_key(buffer.add_mesh(as_utf8(name), std::move(chunk.primitives)));
    const std::size_t first_instance = count_;
    for (const InstanceBatch& batch : chunk.instances) {
        node.instancing == Instancing::gpu ? add_gpu_nodes(node, batch.set, name, buffer)
                                           : add_plain_nodes(node, batch, buffer);
    }
    Children children{{first_instance, count_}};
    for (SplitNode& child : split.children) {
        if (child.chunks.contains(number)) {
            add_chunk(child, number, Vec3(0), buffer);
            children.emplace_back(count_ - 1, count_);
        }
    }
    add_node(name, keys, {translation}, children);
}

/// The cars of a train move within a parent. So does any node far from the origin, to keep its floats' precision.
void GltfNodes::add_moving(const Node& node, GltfBuffer& buffer) {
    const Motion& motion = *node.motion;
    const bool has_parent = node.origin != Vec3(0) || !motion.followers.empty();
    const std::string keys = motion.mesh
                                 ? mesh_key(shared_mesh(motion.mesh, buffer))
                                 : fmt::format(R"(,"camera":{})", buffer.add_camera(as_utf8(node.name), motion.fov));
    const std::size_t first = count_;
    for (std::size_t car = 0; car <= motion.followers.size(); ++car) {
        const std::vector<Motion::Moment>& moments = car == 0 ? motion.moments : motion.followers[car - 1];
        const std::string suffix = motion.followers.empty() ? "_moving" : fmt::format("_car_{}", car);
        buffer.add_motion(as_utf8(node.name), moments, node.origin, count_);
        add_node(node.name + (has_parent ? suffix : ""), keys,
                 {moments.front().position - node.origin, moments.front().rotation});
    }
    if (has_parent) {
        add_node(node.name, {}, {node.origin}, {{first, count_}});
    }
}

int GltfNodes::shared_mesh(const std::shared_ptr<const MeshData>& mesh, GltfBuffer& buffer) {
    const auto [known, is_new] = shared_meshes_.try_emplace(mesh.get());
    if (is_new) {
        GltfBuffer::Chunks primitives;
        buffer.add_source(as_blocks(mesh), primitives);
        known->second =
            buffer.add_mesh(as_utf8(std::filesystem::path(mesh->file).stem().string()), std::move(primitives[0]));
    }
    return known->second;
}

void GltfNodes::add_plain_nodes(const Node& node, const InstanceBatch& batch, GltfBuffer& buffer) {
    const InstanceSet& set = batch.set;
    std::vector<std::string> mesh_keys(set.meshes.size());
    std::size_t drawn = 0;
    for (const std::size_t mesh : set.drawn_meshes()) {
        mesh_keys[mesh] = '"' + mesh_key(shared_mesh(set.meshes[mesh], buffer));
        drawn += set.uses(mesh);
    }
    std::size_t first_drawn = 0;
    while (mesh_keys[set.pick(first_drawn)].empty()) {
        ++first_drawn;
    }
    std::string opening = node_opening(fmt::format("{}_{}", node.name, names::of(names::parts, set.part)), 1);
    opening.back() = '_';  // In place of the closing quote.
    text_.push_back({set.count, [=, first_node = count_, origin = node.origin](std::size_t index, std::string& text) {
                         if (const std::string& key = mesh_keys[batch.set.pick(index)]; !key.empty()) {
                             Pose pose = batch.set.at(index).pose;
                             pose.translation -= origin;
                             text.append(opening, first_node == 0 && index == first_drawn ? 1 : 0);
                             append_pose(text.append(std::to_string(batch.first_number + index)).append(key), pose);
                             text += '}';
                         }
                     }});
    count_ += drawn;
}

void GltfNodes::add_gpu_nodes(const Node& node, const InstanceSet& set, const std::string& owner, GltfBuffer& buffer) {
    for (const std::size_t mesh : set.drawn_meshes()) {
        const std::string name = fmt::format("{}_{}s", owner, names::of(names::parts, set.part));
        const int shared = shared_mesh(set.meshes[mesh], buffer);
        const auto [translation, rotation, scale] = buffer.add_instances(set, mesh, node.origin);
        add_node(
            fmt::format("{}_{}", name, gpu_names_[name]++),
            mesh_key(shared) +
                fmt::format(R"(,"extensions":{{"{}":{{"attributes":{{"TRANSLATION":{},"ROTATION":{},"SCALE":{}}}}}}})",
                            gpu_instancing_extension, translation, rotation, scale));
        uses_gpu_instancing_ = true;
    }
}

void GltfNodes::write(OutputStream& file) const {
    write_row_groups(file, text_.size(), [&](std::size_t group) { return text_[group]; });
}

}  // namespace splinecast
