// Chooses the reader for a mesh file.
#pragma once

#include "mesh/primitive.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// Every triangle that the file draws, in metres with +Y up, with its node transforms applied. The extension names the
/// format, and `project` is as in MeshOptions.
[[nodiscard]] std::vector<Primitive> read_primitives(const std::filesystem::path& file,
                                                     const std::filesystem::path& project, Inputs& inputs);

}  // namespace splinecast
