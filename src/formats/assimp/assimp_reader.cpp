#include "formats/assimp/assimp_reader.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <assimp/scene.h>
#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/assimp/assimp_import.hpp"
#include "formats/assimp/assimp_materials.hpp"
#include "formats/assimp/ply_check.hpp"
#include "mesh/processing/prepare.hpp"
#include "platform/trial/own_stack.hpp"
#include "platform/trial/trial.hpp"

namespace splinecast {
namespace {

Vec3 to_vector(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Matrix to_matrix(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// An FBX file names its own axes. Newer versions of Assimp rotate the root node to suit; older ones only pass the
/// names on.
Matrix axis_correction(const aiScene& scene) {
    const aiMatrix4x4& root = scene.mRootNode->mTransformation;
    if (scene.mMetaData == nullptr || !(root.a1 > 0 && root.b2 > 0 && root.c3 > 0)) {
        return Matrix(1);
    }
    Matrix correction(0);
    correction[3][3] = 1;
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = -1;
        std::int32_t sign = 1;
        scene.mMetaData->Get(name, axis);
        scene.mMetaData->Get(name + "Sign", sign);
        if (axis < 0 || axis > 2 || correction[axis] != glm::dvec4(0)) {
            return Matrix(1);
        }
        correction[axis][row++] = sign < 0 ? -1 : 1;
    }
    return correction;
}

void add_vertex(const aiMesh& mesh, unsigned vertex, Geometry& geometry) {
    geometry.positions.emplace_back(to_vector(mesh.mVertices[vertex]));
    if (mesh.HasNormals()) {
        geometry.normals.emplace_back(to_vector(mesh.mNormals[vertex]));
    }
    if (mesh.HasNormals() && mesh.HasTangentsAndBitangents()) {
        const bool mirrored = (mesh.mNormals[vertex] ^ mesh.mTangents[vertex]) * mesh.mBitangents[vertex] < 0;
        geometry.tangents.emplace_back(to_vector(mesh.mTangents[vertex]), mirrored ? -1 : 1);
    }
    for (unsigned set = 0; mesh.HasTextureCoords(set); ++set) {
        const aiVector3D& uv = mesh.mTextureCoords[set][vertex];
        geometry.attributes.insert(geometry.attributes.end(), {uv.x, 1 - uv.y});  // glTF's V runs down the image.
    }
    for (unsigned set = 0; mesh.HasVertexColors(set); ++set) {
        for (unsigned channel = 0; channel < 4; ++channel) {
            geometry.attributes.push_back(std::clamp(mesh.mColors[set][vertex][channel], 0.0F, 1.0F));
        }
    }
}

Primitive convert_mesh(const aiMesh& mesh) {
    Primitive primitive;
    primitive.surface.has_tangents = mesh.HasNormals() && mesh.HasTangentsAndBitangents();
    for (unsigned set = 0; mesh.HasTextureCoords(set); ++set) {
        primitive.surface.attributes.push_back({fmt::format("TEXCOORD_{}", set), 2});
    }
    for (unsigned set = 0; mesh.HasVertexColors(set); ++set) {
        primitive.surface.attributes.push_back({fmt::format("COLOR_{}", set), 4});
    }
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
        add_vertex(mesh, vertex, primitive.geometry);
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 3) {
            primitive.geometry.indices.insert(primitive.geometry.indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    return primitive;
}

struct Drawing {
    const aiMesh* mesh;
    Matrix place;
    const aiNode* node;
};

void list_drawings(const aiScene& scene, const aiNode& node, const Matrix& parent, std::vector<Drawing>& drawings) {
    const Matrix world = parent * to_matrix(node.mTransformation);
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
        drawings.push_back({scene.mMeshes[mesh], world, &node});
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        list_drawings(scene, *child, world, drawings);
    }
}

std::vector<Primitive> convert_scene(const aiScene& scene, const std::filesystem::path& file, Inputs& inputs) {
    std::vector<Drawing> drawings;
    list_drawings(scene, *scene.mRootNode, axis_correction(scene), drawings);
    double triangles = 0;
    for (const Drawing& drawing : drawings) {
        check_base_triangle_count(triangles += drawing.mesh->mNumFaces, file.string());
    }
    ImageLoader images(file, inputs);
    std::map<unsigned, std::shared_ptr<const Material>> materials;
    std::vector<Primitive> primitives;
    for (const auto& [mesh, place, node] : drawings) {
        const auto [material, is_new] = materials.try_emplace(mesh->mMaterialIndex);
        if (is_new) {
            material->second = convert_material(scene, mesh->mMaterialIndex, images);
        }
        Primitive& primitive = primitives.emplace_back(convert_mesh(*mesh));
        primitive.surface.material = material->second;
        if (extension_of(file) == "fbx" || extension_of(file) == "dae") {
            primitive.node = node->mName.C_Str();  // In the other formats Assimp makes the names up.
        }
        if (extension_of(file) == "stl") {
            primitive.geometry.normals.clear();  // STL's normals belong to the facets, and are often wrong.
        }
        transform_geometry(primitive.geometry, place);
    }
    return primitives;
}

std::vector<Primitive> import_primitives(const std::filesystem::path& file, std::string bytes, Inputs& inputs) {
    Assimp::Importer importer;
    const aiScene* scene = import_with_assimp(importer, extension_of(file), std::move(bytes));
    if (scene == nullptr || scene->mRootNode == nullptr) {
        throw Error({file.string()}, fmt::format("this cannot be read as a mesh ({}); export it again",
                                                 trim(importer.GetErrorString())));
    }
    return convert_scene(*scene, file, inputs);
}

/// Imports the file in a child process first, since some damage makes Assimp crash or hang.
void check_by_trial(const std::filesystem::path& file, std::string_view bytes, Diagnostics& diagnostics) {
    const Verdict verdict = run_trial(assimp_trial_executable(), extension_of(file), bytes);
    if (verdict == Verdict::failed) {
        throw Error({file.string()},
                    "the file is damaged, or its nodes nest or multiply past the limit; export it again");
    }
    if (verdict == Verdict::not_started) {
        diagnostics.guesses.push_back(file.string() +
                                      ": no process could be started to check it, so it is read unchecked");
    }
}

}  // namespace

std::vector<Primitive> read_with_assimp(const std::filesystem::path& file, Inputs& inputs) {
    std::string bytes = inputs.read(file);
    if (extension_of(file) == "ply") {
        check_ply(bytes, file.string());
        bytes += '\n';  // Assimp's reader waits for the end of the last line.
    }
    check_by_trial(file, bytes, inputs.diagnostics());
    std::vector<Primitive> primitives;
    run_on_own_stack(2 * trial_stack_bytes, [&] { primitives = import_primitives(file, std::move(bytes), inputs); });
    return primitives;
}

}  // namespace splinecast
