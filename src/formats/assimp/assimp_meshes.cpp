#include "formats/assimp/assimp_meshes.hpp"

#include <assimp/mesh.h>
#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "formats/mesh_file/mesh_file.hpp"
#include "mesh/processing/triangulate.hpp"

namespace splinecast {
namespace {

Vec3 to_vector(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

void add_attributes(const aiMesh& mesh, unsigned vertex, Geometry& geometry) {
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
        const aiColor4D& stored = mesh.mColors[set][vertex];
        const glm::vec4 colour = linear_colour({stored.r, stored.g, stored.b, stored.a});
        geometry.attributes.insert(geometry.attributes.end(), {colour.r, colour.g, colour.b, colour.a});
    }
}

Surface surface_of(const aiMesh& mesh) {
    Surface surface{.has_tangents = mesh.HasNormals() && mesh.HasTangentsAndBitangents()};
    for (unsigned set = 0; mesh.HasTextureCoords(set); ++set) {
        surface.attributes.push_back({fmt::format("TEXCOORD_{}", set), 2});
    }
    for (unsigned set = 0; mesh.HasVertexColors(set); ++set) {
        surface.attributes.push_back({fmt::format("COLOR_{}", set), 4});
    }
    return surface;
}

}  // namespace

Matrix to_matrix(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

ConvertedMesh convert_mesh(const aiMesh& mesh, const ExactNumbers& numbers, const std::string& file) {
    ConvertedMesh converted{{surface_of(mesh)}};
    Geometry& geometry = converted.primitive.geometry;
    std::vector<Vec3> positions;
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
        positions.push_back(numbers.position(to_vector(mesh.mVertices[vertex])));
        add_attributes(mesh, vertex, geometry);
    }
    LocalPositions local = localised(positions);
    geometry.positions = std::move(local.positions);
    converted.origin = local.origin;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        stop_if_cancelled();
        if (face.mNumIndices > limits::face_corners) {
            check_corner_count(face.mNumIndices, {file});
        }
        triangulate_polygon(geometry.positions, {face.mIndices, face.mNumIndices}, geometry.indices);
    }
    return converted;
}

std::vector<Matrix> bone_matrices(const aiMesh& mesh, const std::map<std::string, Matrix>& nodes,
                                  const Matrix& unskinned) {
    SkinBlend blend(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        if (const auto node = nodes.find(bone->mName.C_Str()); node != nodes.end()) {
            const Matrix matrix = node->second * to_matrix(bone->mOffsetMatrix);
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                blend.add(weight.mVertexId, matrix, weight.mWeight);
            }
        }
    }
    return std::move(blend).matrices(unskinned);
}

}  // namespace splinecast
