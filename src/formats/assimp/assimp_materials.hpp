// The materials that Assimp reads, as our own.
#pragma once

#include <memory>

#include "formats/images/images.hpp"
#include "formats/materials/phong_material.hpp"

struct aiScene;  // NOLINT(readability-identifier-naming): Assimp names it.

namespace splinecast {

/// Only what is asked for is loaded. The scene and the reading must outlive this object.
class AssimpMaterials {
public:
    /// With `scales_are_sizes`, a texture's scale is the size of one repeat, and not the number of repeats.
    AssimpMaterials(const aiScene& scene, const MeshReading& reading, bool scales_are_sizes);
    AssimpMaterials(const AssimpMaterials&) = delete;
    AssimpMaterials& operator=(const AssimpMaterials&) = delete;

    /// The scene's material at `index`. Null for the one that Assimp makes up when a file has none.
    [[nodiscard]] std::shared_ptr<const Material> material(unsigned index);

private:
    [[nodiscard]] SharedImage image(const std::string& name);

    const aiScene* scene_;
    bool scales_are_sizes_;
    ImageLoader loader_;
    PhongConverter converter_;
    std::map<std::string, SharedImage> embedded_;
    std::map<unsigned, std::shared_ptr<const Material>> materials_;
};

}  // namespace splinecast
