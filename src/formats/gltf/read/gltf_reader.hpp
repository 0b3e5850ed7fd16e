// Reading the triangles of a glTF or GLB file.
#pragma once

#include "mesh/primitive.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// The file's triangles, in the form that `read_primitives` gives. `project` is as in MeshOptions.
[[nodiscard]] std::vector<Primitive> read_gltf(const std::filesystem::path& file, const std::filesystem::path& project,
                                               Inputs& inputs);

}  // namespace splinecast
