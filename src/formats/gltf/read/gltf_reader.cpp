// Walks a glTF scene's nodes.
#include "formats/gltf/read/gltf_reader.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "formats/gltf/read/gltf_accessor.hpp"
#include "formats/gltf/read/gltf_materials.hpp"
#include "formats/gltf/read/gltf_primitive.hpp"
#include "mesh/pose.hpp"
#include "mesh/processing/prepare.hpp"

namespace splinecast {
namespace {

constexpr std::size_t matrix_numbers = 16;

glm::dquat unit_rotation(const glm::dvec4& q) {
    const glm::dvec4 unit = glm::length(q) > 0 ? glm::normalize(q) : glm::dvec4(0, 0, 0, 1);
    return {unit.w, unit.x, unit.y, unit.z};
}

/// The node's GPU-instancing attributes, as an object of accessor indices, or else null.
tinygltf::Value instance_attributes(const tinygltf::Node& node) {
    const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
    return extension != node.extensions.end() && extension->second.Has("attributes")
               ? extension->second.Get("attributes")
               : tinygltf::Value();
}

/// The root nodes of the default scene, or of the first if none is named. With no scenes, every node that has no
/// parent.
std::vector<int> root_nodes(const GltfDocument& document) {
    const tinygltf::Model& model = document.model();
    if (!model.scenes.empty()) {
        return document.entry(model.scenes, "scenes", std::max(model.defaultScene, 0)).nodes;
    }
    std::vector<int> children;
    for (const tinygltf::Node& node : model.nodes) {
        children.insert(children.end(), node.children.begin(), node.children.end());
    }
    std::ranges::sort(children);
    std::vector<int> roots(model.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    std::erase_if(roots, [&](int node) { return std::ranges::binary_search(children, node); });
    return roots;
}

class SceneReader {
public:
    SceneReader(const GltfDocument& document, Inputs& inputs)
        : document_(document), materials_(document, inputs), visited_(document.model().nodes.size()) {}

    std::vector<Primitive> read() && {
        for (const int root : root_nodes(document_)) {
            visit(root, Matrix(1), 1);
        }
        for (std::size_t mesh = 0; document_.model().nodes.empty() && mesh < document_.model().meshes.size(); ++mesh) {
            drawings_.push_back({static_cast<int>(mesh)});
        }
        for (const Drawing& drawing : drawings_) {
            draw(drawing);
        }
        return std::move(primitives_);
    }

private:
    struct Drawing {
        int mesh;
        std::vector<double> weights;
        int node = -1;  // The node's index if it has GPU instances, and otherwise -1.
        Matrix world{1};
        std::string_view name;
    };

    void visit(int index, const Matrix& parent, std::size_t depth) {
        const tinygltf::Node& node = document_.entry(document_.model().nodes, "nodes", index);
        if (visited_[static_cast<std::size_t>(index)]) {
            document_.fail("nodes", index, "it has two parents, or is its own ancestor");
        }
        if (depth > limits::nesting) {
            throw Error({document_.file()},
                        fmt::format("nodes nest past the limit of {} deep; flatten them", limits::nesting));
        }
        visited_[static_cast<std::size_t>(index)] = true;
        const Matrix world = parent * local_matrix(node, index);
        if (node.mesh >= 0) {
            drawings_.push_back(
                {node.mesh, node.weights, instance_attributes(node).IsObject() ? index : -1, world, node.name});
            count_triangles(node);
        }
        for (const int child : node.children) {
            visit(child, world, depth + 1);
        }
    }

    [[nodiscard]] Matrix local_matrix(const tinygltf::Node& node, int index) const {
        const auto given = [&](const std::vector<double>& numbers, std::size_t size) {
            if (!numbers.empty() && numbers.size() != size) {
                document_.fail("nodes", index,
                               fmt::format("its transform has {} numbers where {} belong", numbers.size(), size));
            }
            return !numbers.empty();
        };
        if (given(node.matrix, matrix_numbers)) {
            Matrix matrix;
            for (std::size_t i = 0; i < matrix_numbers; ++i) {
                matrix[static_cast<int>(i / 4)][static_cast<int>(i % 4)] = node.matrix[i];
            }
            return matrix;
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

    /// The world matrix of each GPU instance of the node at `index`, or just `world` for -1.
    [[nodiscard]] std::vector<Matrix> places_of(int index, const Matrix& world) const {
        if (index < 0) {
            return {world};
        }
        const tinygltf::Value attributes =
            instance_attributes(document_.entry(document_.model().nodes, "nodes", index));
        std::vector<Pose> poses;
        const auto read = [&](const char* name, std::size_t width, const auto& apply) {
            if (!attributes.Has(name)) {
                return;
            }
            const auto values =
                read_accessor(document_, attributes.Get(name).GetNumberAsInt(), width, width).vectors<glm::dvec4>();
            if (!poses.empty() && poses.size() != values.size()) {
                document_.fail("nodes", index, "its instances' attributes differ in length");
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

    /// Nodes and instances multiply a mesh, so the total is checked before any of it is decoded.
    void count_triangles(const tinygltf::Node& node) {
        const tinygltf::Model& model = document_.model();
        const tinygltf::Value attributes = instance_attributes(node);
        std::size_t copies = 1;
        for (const std::string& name : attributes.Keys()) {
            copies = std::max(
                copies, document_.entry(model.accessors, "accessors", attributes.Get(name).GetNumberAsInt()).count);
        }
        if (copies_ += copies; copies_ > limits::base_mesh_copies) {
            throw Error({document_.file()},
                        fmt::format("its nodes draw {} copies or more, past the limit of {}; use a simpler mesh",
                                    copies_, limits::base_mesh_copies));
        }
        for (const tinygltf::Primitive& primitive : document_.entry(model.meshes, "meshes", node.mesh).primitives) {
            std::size_t corners = 3;
            for (const int accessor :
                 {primitive.indices,
                  primitive.attributes.contains("POSITION") ? primitive.attributes.at("POSITION") : -1}) {
                corners =
                    std::max(corners, accessor < 0 ? 0 : document_.entry(model.accessors, "accessors", accessor).count);
            }
            triangles_ += static_cast<double>(corners) / 3 * static_cast<double>(copies);
        }
        check_base_triangle_count(triangles_, document_.file());
    }

    void draw(const Drawing& drawing) {
        const tinygltf::Mesh& mesh = document_.entry(document_.model().meshes, "meshes", drawing.mesh);
        const std::vector<Matrix> places = places_of(drawing.node, drawing.world);
        for (const tinygltf::Primitive& source : mesh.primitives) {
            const Primitive once =
                read_gltf_primitive(document_, source, drawing.weights.empty() ? mesh.weights : drawing.weights);
            if (once.geometry.indices.empty()) {
                continue;
            }
            Primitive& all = primitives_.emplace_back(Primitive{
                .surface = once.surface, .node = std::string(drawing.name.empty() ? mesh.name : drawing.name)});
            all.surface.material = materials_.material(source.material);
            for (const Matrix& place : places) {
                Geometry copy = once.geometry;
                transform_geometry(copy, place);
                append_geometry(all.geometry, copy);
            }
        }
    }

    const GltfDocument& document_;
    GltfMaterials materials_;
    std::vector<bool> visited_;
    std::vector<Drawing> drawings_;
    double triangles_ = 0;
    std::size_t copies_ = 0;
    std::vector<Primitive> primitives_;
};

}  // namespace

std::vector<Primitive> read_gltf(const std::filesystem::path& file, const std::filesystem::path& project,
                                 Inputs& inputs) {
    const GltfDocument document(file, project, inputs);
    return SceneReader(document, inputs).read();
}

}  // namespace splinecast
