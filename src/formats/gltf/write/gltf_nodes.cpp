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

/// An instance is one node, and so cannot draw a mesh that has to be split.
bool has_too_many_primitives(const InstanceSet& set) {
    return std::ranges::any_of(set.meshes, [](const std::shared_ptr<const MeshData>& mesh) {
        return mesh && mesh->primitives.size() > GltfBuffer::most_primitives;
    });
}

}  // namespace

GltfNodes::GltfNodes(const Model& model, GltfBuffer& buffer) : packing_{.step = lattice_step(model)} {
    for (const Layer& layer : model.layers) {
        packing_.compression = layer.plan().engine.compression;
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

GltfNodes::SplitNode GltfNodes::split_into_chunks(const Node& node, GltfBuffer& buffer) const {
    SplitNode split{&node};
    std::vector<InstanceSet> baked;
    std::map<Part, std::size_t> numbers;
    for (const InstanceSet& set : node.instances) {
        const bool is_baked =
            set.needs_baking() || node.instancing == Instancing::merge || has_too_many_primitives(set);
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
    GltfBuffer::Chunks meshes;
    for (const auto& source : node.blocks) {
        buffer.add_source(source, packing_, meshes);
    }
    buffer.add_source(bake_instances(baked, node.origin), packing_, meshes);
    for (auto& [number, own] : meshes) {
        split.chunks[number].meshes = std::move(own);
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
    std::string keys;
    Pose pose;
    const bool has_children = !chunk.instances.empty() || !split.children.empty();
    // Children would inherit the pose of a quantised mesh.
    if (chunk.meshes.size() == 1 && !(has_children && chunk.meshes.front().pose.scale != Pose().scale)) {
        pose = chunk.meshes.front().pose;
        keys = mesh_key(buffer.add_mesh(as_utf8(name), std::move(chunk.meshes.front().primitives)));
        chunk.meshes.clear();
    }
    pose.translation += translation;
    const std::size_t first_child = count_;
    for (auto& [own_pose, primitives] : chunk.meshes) {
        const std::string own = node.name_in_chunk(number, fmt::format("_part_{}", count_ - first_child));
        add_node(own, mesh_key(buffer.add_mesh(as_utf8(own), std::move(primitives))), own_pose);
    }
    for (const InstanceBatch& batch : chunk.instances) {
        node.instancing == Instancing::gpu ? add_gpu_nodes(node, batch.set, number, buffer)
                                           : add_plain_nodes(node, batch, buffer);
    }
    Children children{{first_child, count_}};
    for (SplitNode& child : split.children) {
        if (child.chunks.contains(number)) {
            add_chunk(child, number, Vec3(0), buffer);
            children.emplace_back(count_ - 1, count_);
        }
    }
    add_node(name, keys, pose, children);
}

/// The cars of a train move within a parent. So does any node far from the origin, to keep its floats' precision.
void GltfNodes::add_moving(const Node& node, GltfBuffer& buffer) {
    const Motion& motion = *node.motion;
    const bool has_parent = node.origin != Vec3(0) || !motion.followers.empty();
    const std::vector<int> meshes = motion.mesh ? shared_meshes(motion.mesh, buffer) : std::vector<int>();
    std::string keys = meshes.size() == 1 ? mesh_key(meshes.front()) : "";
    if (!motion.mesh) {
        keys = fmt::format(R"(,"camera":{})", buffer.add_camera(as_utf8(node.name), motion.fov));
    }
    Children cars;
    for (std::size_t car = 0; car <= motion.followers.size(); ++car) {
        const std::vector<Motion::Moment>& moments = car == 0 ? motion.moments : motion.followers[car - 1];
        const std::string suffix = motion.followers.empty() ? "_moving" : fmt::format("_car_{}", car);
        const std::string name = node.name + (has_parent ? suffix : "");
        const std::size_t first_part = count_;
        for (std::size_t part = 0; meshes.size() > 1 && part < meshes.size(); ++part) {
            add_node(fmt::format("{}_part_{}", name, part), mesh_key(meshes[part]));
        }
        buffer.add_motion(as_utf8(node.name), moments, node.origin, count_);
        add_node(name, keys, {moments.front().position - node.origin, moments.front().rotation},
                 {{first_part, count_}});
        cars.emplace_back(count_ - 1, count_);
    }
    if (has_parent) {
        add_node(node.name, {}, {node.origin}, cars);
    }
}

/// A shared mesh keeps its positions as they are, since each instance's own pose leaves no room for a lattice's.
const std::vector<int>& GltfNodes::shared_meshes(const std::shared_ptr<const MeshData>& mesh, GltfBuffer& buffer) {
    const auto [known, is_new] = shared_meshes_.try_emplace({mesh.get(), packing_.compression});
    if (is_new) {
        GltfBuffer::Chunks chunks;
        buffer.add_source(as_blocks(mesh), {packing_.compression}, chunks);
        for (GltfBuffer::PosedMesh& own : chunks[0]) {
            known->second.push_back(
                buffer.add_mesh(as_utf8(std::filesystem::path(mesh->file).stem().string()), std::move(own.primitives)));
        }
    }
    return known->second;
}

void GltfNodes::add_plain_nodes(const Node& node, const InstanceBatch& batch, GltfBuffer& buffer) {
    const InstanceSet& set = batch.set;
    std::vector<std::string> mesh_keys(set.meshes.size());
    std::size_t drawn = 0;
    for (const std::size_t mesh : set.drawn_meshes()) {
        mesh_keys[mesh] = node.name_suffix + '"' + mesh_key(shared_meshes(set.meshes[mesh], buffer).front());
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

void GltfNodes::add_gpu_nodes(const Node& node, const InstanceSet& set, std::size_t chunk, GltfBuffer& buffer) {
    for (const std::size_t mesh : set.drawn_meshes()) {
        const std::string name = fmt::format("_{}s_", names::of(names::parts, set.part));
        const int shared = shared_meshes(set.meshes[mesh], buffer).front();
        const auto [translation, rotation, scale] = buffer.add_instances(set, mesh, node.origin);
        add_node(
            node.name_in_chunk(chunk, name + std::to_string(gpu_names_[node.name_in_chunk(chunk, name)]++)),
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
