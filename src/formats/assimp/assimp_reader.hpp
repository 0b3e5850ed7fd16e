// Reading the triangles of FBX, DAE, STL and PLY files.
#pragma once

#include <string_view>

#include "mesh/primitive.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// The file's triangles, in the form that `read_primitives` gives.
[[nodiscard]] std::vector<Primitive> read_with_assimp(const std::filesystem::path& file, Inputs& inputs);

/// The program in `trial/`, as bytes. The build generates this function's definition.
[[nodiscard]] std::string_view assimp_trial_executable();

}  // namespace splinecast
