// Each gives every triangle that a file draws, in metres with +Y up, with its node transforms applied.
#pragma once

#include <filesystem>
#include <vector>

#include "mesh/primitive.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

/// In whichever format the file's extension names. `project` is as in MeshOptions.
[[nodiscard]] std::vector<Primitive> read_primitives(const std::filesystem::path& file,
                                                     const std::filesystem::path& project, Diagnostics& diagnostics);

/// glTF and GLB.
[[nodiscard]] std::vector<Primitive> read_gltf(const std::filesystem::path& file, const std::filesystem::path& project,
                                               Diagnostics& diagnostics);

/// OBJ, FBX, DAE, STL and PLY.
[[nodiscard]] std::vector<Primitive> read_with_assimp(const std::filesystem::path& file, Diagnostics& diagnostics);

}  // namespace splinecast
