// The materials that Assimp reads, as our own.
#pragma once

#include <memory>

#include "formats/images/images.hpp"

struct aiScene;  // NOLINT(readability-identifier-naming): Assimp names it.

namespace splinecast {

/// Converts the scene's material at `index`. Gives null for the material that Assimp makes up when a file has none.
[[nodiscard]] std::shared_ptr<const Material> convert_material(const aiScene& scene, unsigned index,
                                                               ImageLoader& images);

}  // namespace splinecast
