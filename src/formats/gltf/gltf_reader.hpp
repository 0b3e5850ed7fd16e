// Reading the triangles of a glTF or GLB file.
#pragma once

#include "mesh/primitive.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// As `read_primitives` gives them. `project` is as in MeshOptions.
[[nodiscard]] std::vector<Primitive> read_gltf(const std::filesystem::path& file, const std::filesystem::path& project,
                                               Inputs& inputs);

}  // namespace splinecast
