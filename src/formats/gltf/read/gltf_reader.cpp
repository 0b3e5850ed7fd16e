// Walks a glTF scene's nodes.
#include "formats/gltf/read/gltf_reader.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "formats/gltf/read/gltf_draco.hpp"
#include "formats/gltf/read/gltf_materials.hpp"
#include "formats/gltf/read/gltf_placement.hpp"
#include "formats/gltf/read/gltf_primitive.hpp"
#include "mesh/processing/prepare.hpp"

namespace splinecast {
namespace {

bool is_invisible(const tinygltf::Node& node) {
    const auto extension = node.extensions.find("KHR_node_visibility");
    return extension != node.extensions.end() && extension->second.Has("visible") &&
           extension->second.Get("visible") == tinygltf::Value(false);
}

/// Notes what the file has that a base mesh cannot keep.
void note_what_is_lost(const GltfDocument& document, const MeshReading& reading) {
    const auto has = [&](const char* table) { return !member_or_null(document.json(), table).empty(); };
    const auto uses = [&](const char* name) { return member_or_null(document.json(), "extensions").contains(name); };
    const auto has_primitive = [&](const auto& test) {
        return std::ranges::any_of(document.model().meshes, [&](const tinygltf::Mesh& mesh) {
            return std::ranges::any_of(mesh.primitives, test);
        });
    };
    reading.note_lost(
        {{uses("KHR_materials_variants"), "material variants but the default"},
         {document.model().scenes.size() > 1, "scenes but the default"},
         {has("animations"), "animations"},
         {has("skins"), "skins (the rest pose is kept)"},
         {has_primitive([](const auto& source) { return !source.targets.empty(); }),
          "morph targets (their weights are applied)"},
         {has_primitive([](const auto& source) { return source.mode < TINYGLTF_MODE_TRIANGLES; }), "points and lines"},
         {has("cameras"), "cameras"},
         {uses("KHR_lights_punctual"), "lights"}});
}

class SceneReader {
public:
    SceneReader(const GltfDocument& document, const MeshReading& reading)
        : document_(document),
          objects_(reading.objects),
          materials_(document, reading.inputs),
          placement_(document),
          visited_(document.model().nodes.size()) {}

    MeshParts read() && {
        const tinygltf::Model& model = document_.model();
        for (const int root : root_nodes()) {
            visit(root, ObjectTree::root, 1);
        }
        for (std::size_t mesh = 0; model.nodes.empty() && mesh < model.meshes.size(); ++mesh) {
            tinygltf::Node stand_in;
            stand_in.mesh = static_cast<int>(mesh);
            add_drawing(stand_in, -1, objects_.add(model.meshes[mesh].name));
        }
        for (const Drawing& drawing : drawings_) {
            draw(drawing);
        }
        return std::move(parts_);
    }

private:
    struct Drawing {
        int node;  // -1 in a file that has none.
        int mesh;
        int skin;
        std::vector<double> weights;
        ObjectTree::Id object;
    };

    /// The root nodes of the default scene, or of the first if none is named. With no scenes, every node that has no
    /// parent.
    [[nodiscard]] std::vector<int> root_nodes() const {
        const tinygltf::Model& model = document_.model();
        if (!model.scenes.empty()) {
            return document_.entry(model.scenes, "scenes", std::max(model.defaultScene, 0)).nodes;
        }
        std::vector<int> roots(model.nodes.size());
        std::iota(roots.begin(), roots.end(), 0);
        std::erase_if(roots, [&](int node) { return placement_.has_parent(node); });
        return roots;
    }

    void visit(int index, ObjectTree::Id parent, std::size_t depth) {
        const tinygltf::Model& model = document_.model();
        const tinygltf::Node& node = document_.entry(model.nodes, "nodes", index);
        if (visited_[static_cast<std::size_t>(index)]) {
            document_.fail("nodes", index, "it has two parents, or is its own ancestor");
        }
        if (depth > limits::nesting) {
            throw Error({document_.file()},
                        fmt::format("nodes nest past the limit of {} deep; flatten them", limits::nesting));
        }
        visited_[static_cast<std::size_t>(index)] = true;
        const bool takes_mesh_name = node.name.empty() && node.mesh >= 0;
        const ObjectTree::Id object =
            objects_.add(takes_mesh_name ? document_.entry(model.meshes, "meshes", node.mesh).name : node.name, parent,
                         is_invisible(node));
        if (node.mesh >= 0) {
            add_drawing(node, index, object);
        }
        for (const int child : node.children) {
            visit(child, object, depth + 1);
        }
    }

    void add_drawing(const tinygltf::Node& node, int index, ObjectTree::Id object) {
        if (objects_.draws(object)) {
            count_triangles(node);
            drawings_.push_back({index, node.mesh, node.skin, node.weights, object});
        }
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

    /// A skinned primitive is where its joints put it, whatever its own node's transform.
    void draw(const Drawing& drawing) {
        const tinygltf::Mesh& mesh = document_.entry(document_.model().meshes, "meshes", drawing.mesh);
        const std::vector<Matrix> unmoved{Matrix(1)};
        const std::vector<Matrix> own_places = drawing.node < 0 ? unmoved : placement_.places_of(drawing.node);
        for (const tinygltf::Primitive& source : mesh.primitives) {
            const bool is_skinned = drawing.skin >= 0 && source.attributes.contains("JOINTS_0");
            Primitive once =
                read_gltf_primitive(document_, source, drawing.weights.empty() ? mesh.weights : drawing.weights,
                                    is_skinned ? placement_.joints_of(drawing.skin) : std::span<const Matrix>());
            if (once.geometry.indices.empty()) {
                continue;
            }
            check_base_triangle_count(
                decoded_triangles_ += static_cast<double>(once.geometry.triangle_count() * own_places.size()),
                document_.file());
            once.surface.material = materials_.material(source.material);
            once.node = objects_.name_of(drawing.object);
            parts_.push_back({std::move(once), is_skinned ? unmoved : own_places});
        }
    }

    const GltfDocument& document_;
    ObjectTree& objects_;
    GltfMaterials materials_;
    GltfPlacement placement_;
    std::vector<bool> visited_;
    std::vector<Drawing> drawings_;
    double triangles_ = 0;
    double decoded_triangles_ = 0;  // Draco's data may hold more than its accessors say.
    std::size_t copies_ = 0;
    MeshParts parts_;
};

}  // namespace

MeshParts read_gltf(const std::string& bytes, const MeshReading& reading) {
    const GltfDocument document(bytes, reading.file, reading.project, reading.inputs);
    try_draco_streams(document, reading);
    MeshParts parts = SceneReader(document, reading).read();
    note_what_is_lost(document, reading);
    return parts;
}

}  // namespace splinecast
