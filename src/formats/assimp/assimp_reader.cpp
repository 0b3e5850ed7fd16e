#include <algorithm>
#include <map>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/assimp/assimp_materials.hpp"
#include "formats/assimp/ply_check.hpp"
#include "formats/mesh_readers.hpp"
#include "formats/obj/obj_tidy.hpp"
#include "mesh/prepare.hpp"
#include "platform/input_file.hpp"
#include "platform/trial_run.hpp"

namespace splinecast {
namespace {

/// Assimp sees only the files that were read and checked for it.
class FilesInMemory final : public Assimp::IOSystem {
public:
    std::map<std::string, std::string> files;

    bool Exists(const char* name) const override { return find(name) != files.end(); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const auto file = find(name);
        if (file == files.end()) {
            return nullptr;
        }
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(file->second.data()),
                                          file->second.size());
    }

private:
    [[nodiscard]] std::map<std::string, std::string>::const_iterator find(const char* name) const {
        return files.find(std::filesystem::path(name).filename().string());
    }
};

std::unique_ptr<FilesInMemory> gather_files(const std::filesystem::path& file, const std::string& alias,
                                            Diagnostics& diagnostics) {
    auto memory = std::make_unique<FilesInMemory>();
    if (extension_of(file) == "obj") {
        TidyObj tidy = tidy_obj(file, diagnostics);
        memory->files[alias] = std::move(tidy.obj);
        memory->files[TidyObj::library_name] = std::move(tidy.library);
        return memory;
    }
    std::string& bytes = memory->files[alias] = read_file(file, diagnostics);
    if (extension_of(file) == "ply") {
        check_ply(bytes, file.string());
        bytes += '\n';  // Assimp's reader waits for the end of the last line.
    }
    return memory;
}

Vec3 to_vector(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Matrix to_matrix(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// An FBX file names its own axes. Newer versions of Assimp turn the root to suit; older ones only pass the names on.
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

/// Assimp makes up to sixteen nodes of each one in an FBX file.
constexpr std::size_t deepest_assimp_node = 16 * limits::nesting;

std::size_t depth_of(const aiNode& node) {
    std::size_t below = 0;
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        below = std::max(below, depth_of(*child));
    }
    return below + 1;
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

std::vector<Primitive> convert_scene(const aiScene& scene, const std::filesystem::path& file,
                                     Diagnostics& diagnostics) {
    std::vector<Drawing> drawings;
    list_drawings(scene, *scene.mRootNode, axis_correction(scene), drawings);
    double triangles = 0;
    for (const Drawing& drawing : drawings) {
        check_base_triangle_count(triangles += drawing.mesh->mNumFaces, file.string());
    }
    ImageLoader images(file, diagnostics);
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
            primitive.geometry.normals.clear();  // They belong to the facets, and are often wrong.
        }
        transform_geometry(primitive.geometry, place);
    }
    return primitives;
}

}  // namespace

std::vector<Primitive> read_with_assimp(const std::filesystem::path& file, Diagnostics& diagnostics) {
    const std::string alias = "mesh." + extension_of(file);
    Assimp::Importer importer;
    std::unique_ptr<FilesInMemory> memory = gather_files(file, alias, diagnostics);
    const std::size_t size = memory->files[alias].size();
    importer.SetIOHandler(memory.release());
    // Without the global scale, FBX comes in centimetres.
    const auto import = [&] {
        return importer.ReadFile(alias,
                                 aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GlobalScale);
    };
    const auto is_tame = [&] {
        const aiScene* tried = import();
        return tried == nullptr ? std::string_view(importer.GetErrorString()) != std::bad_alloc().what()
                                : tried->mRootNode == nullptr || depth_of(*tried->mRootNode) <= deepest_assimp_node;
    };
    // An OBJ file has been written anew. The rest are as they came, and some damage makes Assimp crash or never end.
    if (extension_of(file) != "obj" && !survives_trial(size, is_tame)) {
        throw Error({file.string()},
                    "the file is damaged, or its nodes nest or multiply past the limit; export it again");
    }
    const aiScene* scene = import();
    if (scene == nullptr || scene->mRootNode == nullptr) {
        throw Error({file.string()}, fmt::format("this cannot be read as a mesh ({}); export it again",
                                                 trim(importer.GetErrorString())));
    }
    return convert_scene(*scene, file, diagnostics);
}

}  // namespace splinecast
