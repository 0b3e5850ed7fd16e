#include "io/gltf_nodes.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "core/names.hpp"
#include "io/encoding.hpp"
#include "io/text_output.hpp"
#include "mesh/bake.hpp"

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

std::string part_name(const LayerPlan& layer, const InstanceSet& set) {
    return fmt::format("{}_{}", layer.name, names::of(names::parts, set.part));
}

bool is_baked(const LayerPlan& layer, const InstanceSet& set) {
    return set.needs_baking() || layer.instancing == Instancing::merge;
}

}  // namespace

GltfNodes::GltfNodes(const std::vector<Layer>& layers, GltfBuffer& buffer) {
    for (const Layer& layer : layers) {
        add_text(roots_.empty() ? "" : ",");
        add_layer(layer.plan(), buffer);
    }
}

void GltfNodes::add_text(std::string text) {
    text_.push_back({1, [text = std::move(text)](std::size_t, std::string& out) { out += text; }});
}

void GltfNodes::add_layer(const LayerPlan& layer, GltfBuffer& buffer) {
    const std::size_t first_child = count_;
    std::vector<InstanceSet> baked;
    std::map<Part, std::size_t> numbers;
    for (const InstanceSet& set : layer.rigid) {
        if (is_baked(layer, set)) {
            baked.push_back(set);
        } else if (layer.instancing == Instancing::gpu) {
            add_gpu_nodes(layer, set, buffer);
        } else {
            add_plain_nodes(layer, set, numbers[set.part], buffer);
        }
        numbers[set.part] += set.count;
    }
    std::vector<std::shared_ptr<const BlockSource>> sources = layer.bent;
    sources.push_back(bake_instances(baked, layer.origin));

    std::string root = "{\"name\":" + json_quoted(layer.name);
    if (const std::optional<int> mesh = buffer.add_mesh(as_utf8(layer.name), sources)) {
        root += fmt::format(",\"mesh\":{}", *mesh);
    }
    append_pose(root, {layer.origin});
    add_text(root);
    text_.push_back({count_ - first_child, [=](std::size_t child, std::string& text) {
                         text += child == 0 ? ",\"children\":[" : ",";
                         text += std::to_string(first_child + child);
                     }});
    add_text(count_ > first_child ? "]}" : "}");
    roots_.push_back(static_cast<int>(count_++));
}

int GltfNodes::shared_mesh(const std::shared_ptr<const MeshData>& mesh, GltfBuffer& buffer) {
    const auto [known, is_new] = shared_meshes_.try_emplace(mesh.get());
    if (is_new) {
        known->second =
            buffer.add_mesh(as_utf8(std::filesystem::path(mesh->file).stem().string()), {as_blocks(mesh)}).value_or(0);
    }
    return known->second;
}

void GltfNodes::add_plain_nodes(const LayerPlan& layer, const InstanceSet& set, std::size_t first_number,
                                GltfBuffer& buffer) {
    std::vector<std::string> mesh_keys(set.meshes.size());
    for (const std::size_t mesh : set.drawn_meshes()) {
        mesh_keys[mesh] = fmt::format(R"(","mesh":{})", shared_mesh(set.meshes[mesh], buffer));
        count_ += set.uses(mesh);
    }
    std::string opening = "{\"name\":" + json_quoted(part_name(layer, set));
    opening.back() = '_';  // In place of the closing quote.
    text_.push_back({set.count, [=, &set, origin = layer.origin](std::size_t index, std::string& text) {
                         if (const std::string& mesh_key = mesh_keys[set.pick(index)]; !mesh_key.empty()) {
                             Pose pose = set.at(index).pose;
                             pose.translation -= origin;
                             text.append(opening).append(std::to_string(first_number + index)).append(mesh_key);
                             append_pose(text, pose);
                             text += "},";
                         }
                     }});
}

void GltfNodes::add_gpu_nodes(const LayerPlan& layer, const InstanceSet& set, GltfBuffer& buffer) {
    for (const std::size_t mesh : set.drawn_meshes()) {
        const std::string name = part_name(layer, set);
        const int shared = shared_mesh(set.meshes[mesh], buffer);
        const auto [translation, rotation, scale] = buffer.add_instances(set, mesh, layer.origin);
        add_text(fmt::format(R"({{"name":{},"mesh":{},"extensions":{{"{}":{{"attributes":)"
                             R"({{"TRANSLATION":{},"ROTATION":{},"SCALE":{}}}}}}}}},)",
                             json_quoted(fmt::format("{}s_{}", name, gpu_names_[name]++)), shared,
                             gpu_instancing_extension, translation, rotation, scale));
        ++count_;
        uses_gpu_instancing_ = true;
    }
}

void GltfNodes::write(OutputFile& file) const {
    write_row_groups(file, text_.size(), [&](std::size_t group) { return text_[group]; });
}

}  // namespace splinecast
