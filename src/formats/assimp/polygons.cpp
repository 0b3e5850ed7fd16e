#include "formats/assimp/polygons.hpp"

#include <algorithm>
#include <new>
#include <numeric>
#include <span>

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "core/job.hpp"

namespace splinecast {
namespace {

/// Assimp triangulates only what it imports, so this stands in for a file format.
class PolygonImporter final : public Assimp::BaseImporter {
public:
    static constexpr const char* extension = "polygons";

    PolygonImporter(std::span<const glm::vec3> positions, std::span<const Index> sizes)
        : positions_(positions), sizes_(sizes) {}

    bool CanRead(const std::string& /*file*/, Assimp::IOSystem* /*files*/, bool /*by_signature*/) const override {
        return true;
    }

    [[nodiscard]] const aiImporterDesc* GetInfo() const override {
        static constexpr aiImporterDesc description{"Polygons", "", "", "", 0, 0, 0, 0, 0, extension};
        return &description;
    }

protected:
    /// The scene owns every allocation from the moment that it is made.
    void InternReadFile(const std::string& /*file*/, aiScene* scene, Assimp::IOSystem* /*files*/) override {
        scene->mRootNode = new aiNode;
        scene->mMeshes = new aiMesh* [1] {};
        scene->mNumMeshes = 1;
        aiMesh& mesh = *(scene->mMeshes[0] = new aiMesh);
        mesh.mVertices = new aiVector3D[positions_.size()];
        mesh.mNumVertices = static_cast<unsigned>(positions_.size());
        std::ranges::transform(positions_, mesh.mVertices,
                               [](const glm::vec3& p) { return aiVector3D(p.x, p.y, p.z); });
        mesh.mFaces = new aiFace[sizes_.size()];
        mesh.mNumFaces = static_cast<unsigned>(sizes_.size());
        Index first_corner = 0;
        for (std::size_t i = 0; i < sizes_.size(); ++i) {
            aiFace& face = mesh.mFaces[i];
            face.mIndices = new unsigned[sizes_[i]];
            face.mNumIndices = sizes_[i];
            std::iota(face.mIndices, face.mIndices + face.mNumIndices, first_corner);
            first_corner += sizes_[i];
        }
    }

private:
    std::span<const glm::vec3> positions_;
    std::span<const Index> sizes_;
};

std::vector<Index> triangulate_batch(std::span<const glm::vec3> positions, std::span<const Index> sizes) {
    std::vector<Index> indices;
    if (positions.size() == 3 * sizes.size()) {
        indices.resize(positions.size());
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }
    Assimp::Importer importer;
    importer.RegisterLoader(new PolygonImporter(positions, sizes));
    const aiScene* scene = importer.ReadFileFromMemory(" ", 1, aiProcess_Triangulate, PolygonImporter::extension);
    if (scene == nullptr) {
        throw std::bad_alloc();  // Assimp swallows a bad_alloc, and nothing else can go wrong.
    }
    for (const aiFace& face : std::span(scene->mMeshes[0]->mFaces, scene->mMeshes[0]->mNumFaces)) {
        indices.insert(indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
    }
    return indices;
}

}  // namespace

std::vector<Index> triangulate_polygons(const std::vector<glm::vec3>& positions, const std::vector<Index>& sizes) {
    // Assimp allocates memory for each face, and cannot be cancelled, so it gets the polygons in batches.
    constexpr std::size_t polygons_per_batch = 16'384;
    std::vector<Index> indices;
    std::size_t first_corner = 0;
    for (std::span<const Index> rest = sizes; !rest.empty();) {
        stop_if_cancelled();
        const std::span<const Index> batch = rest.first(std::min(polygons_per_batch, rest.size()));
        const std::size_t corners = std::accumulate(batch.begin(), batch.end(), std::size_t{0});
        for (const Index index : triangulate_batch(std::span(positions).subspan(first_corner, corners), batch)) {
            indices.push_back(static_cast<Index>(first_corner + index));
        }
        first_corner += corners;
        rest = rest.subspan(batch.size());
    }
    return indices;
}

}  // namespace splinecast
