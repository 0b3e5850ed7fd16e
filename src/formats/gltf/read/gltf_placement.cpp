#include "formats/gltf/read/gltf_placement.hpp"

#include <climits>

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/gltf/read/gltf_accessor.hpp"
#include "mesh/pose.hpp"

namespace splinecast {
namespace {

constexpr std::size_t matrix_numbers = 16;

glm::dquat unit_rotation(const glm::dvec4& q) {
    const glm::dvec4 unit = glm::length(q) > 0 ? glm::normalize(q) : glm::dvec4(0, 0, 0, 1);
    return {unit.w, unit.x, unit.y, unit.z};
}

}  // namespace

tinygltf::Value instance_attributes(const tinygltf::Node& node) {
    const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
    return extension != node.extensions.end() && extension->second.Has("attributes")
               ? extension->second.Get("attributes")
               : tinygltf::Value();
}

GltfPlacement::GltfPlacement(const GltfDocument& document) : document_(document) {
    const std::vector<tinygltf::Node>& nodes = document.model().nodes;
    for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
        for (const int child : nodes[parent].children) {
            if (!parents_.try_emplace(child, static_cast<int>(parent)).second) {
                document.fail("nodes", child, "it has two parents");
            }
        }
    }
}

Matrix GltfPlacement::local_matrix(int index) const {
    const tinygltf::Node& node = document_.entry(document_.model().nodes, "nodes", index);
    const auto given = [&](const std::vector<double>& numbers, std::size_t size) {
        if (!numbers.empty() && numbers.size() != size) {
            document_.fail("nodes", index,
                           fmt::format("its transform has {} numbers where {} belong", numbers.size(), size));
        }
        return !numbers.empty();
    };
    if (given(node.matrix, matrix_numbers)) {
        return glm::make_mat4(node.matrix.data());
    }
    Pose pose;
    if (const auto& t = node.translation; given(t, 3)) {
        pose.translation = {t[0], t[1], t[2]};
    }
    if (const auto& r = node.rotation; given(r, 4)) {
        pose.rotation = unit_rotation({r[0], r[1], r[2], r[3]});
    }
    if (const auto& s = node.scale; given(s, 3)) {
        pose.scale = {s[0], s[1], s[2]};
    }
    return pose.matrix();
}

Matrix GltfPlacement::world_of(int node, std::size_t depth) {
    if (const auto known = worlds_.find(node); known != worlds_.end()) {
        return known->second;
    }
    if (depth > limits::nesting) {
        document_.fail("nodes", node, fmt::format("it is its own ancestor, or has more than {}", limits::nesting));
    }
    const Matrix parent = has_parent(node) ? world_of(parents_.at(node), depth + 1) : Matrix(1);
    return worlds_[node] = parent * local_matrix(node);
}

std::vector<Matrix> GltfPlacement::places_of(int node) {
    const Matrix world = world_of(node);
    const tinygltf::Value attributes = instance_attributes(document_.entry(document_.model().nodes, "nodes", node));
    if (!attributes.IsObject()) {
        return {world};
    }
    std::vector<Pose> poses;
    const auto read = [&](const char* name, std::size_t width, const auto& apply) {
        if (!attributes.Has(name)) {
            return;
        }
        const auto values =
            read_accessor(document_, attributes.Get(name).GetNumberAsInt(), width, width).vectors<glm::dvec4>();
        if (!poses.empty() && poses.size() != values.size()) {
            document_.fail("nodes", node, "its instances' attributes differ in length");
        }
        poses.resize(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            apply(poses[i], values[i]);
        }
    };
    read("TRANSLATION", 3, [](Pose& pose, const glm::dvec4& v) { pose.translation = v; });
    read("ROTATION", 4, [](Pose& pose, const glm::dvec4& v) { pose.rotation = unit_rotation(v); });
    read("SCALE", 3, [](Pose& pose, const glm::dvec4& v) { pose.scale = v; });
    std::vector<Matrix> places(poses.size());
    std::ranges::transform(poses, places.begin(), [&](const Pose& pose) { return world * pose.matrix(); });
    return places;
}

const std::vector<Matrix>& GltfPlacement::joints_of(int skin) {
    const auto [known, is_new] = skins_.try_emplace(skin);
    if (!is_new) {
        return known->second;
    }
    const Json& source = document_.json_entry("skins", skin);
    const auto as_index = [&](const Json& value) {
        if (!value.is_number() || value < 0 || value > INT_MAX) {
            document_.fail("skins", skin, fmt::format("{} is not an index", quote(value.dump())));
        }
        return value.get<int>();
    };
    const Json& joints = member_or_null(source, "joints");
    const bool is_bound = source.contains("inverseBindMatrices");
    const std::vector<double> inverse_binds =
        is_bound
            ? read_accessor(document_, as_index(source["inverseBindMatrices"]), matrix_numbers, matrix_numbers).numbers
            : std::vector<double>();
    if (is_bound && inverse_binds.size() < matrix_numbers * joints.size()) {
        document_.fail("skins", skin, "it has fewer inverse bind matrices than joints");
    }
    for (const Json& joint : joints) {
        const std::size_t first_number = known->second.size() * matrix_numbers;
        known->second.push_back(world_of(as_index(joint)) *
                                (is_bound ? glm::make_mat4(&inverse_binds[first_number]) : Matrix(1)));
    }
    return known->second;
}

}  // namespace splinecast
