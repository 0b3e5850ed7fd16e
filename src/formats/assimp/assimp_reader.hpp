// Reading the triangles of FBX, DAE, STL and PLY files.
#pragma once

#include <string_view>

#include "mesh/primitive.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// As `read_primitives` gives them.
[[nodiscard]] std::vector<Primitive> read_with_assimp(const std::filesystem::path& file, Inputs& inputs);

/// The program in `trial/`, as bytes. The build writes this function.
[[nodiscard]] std::string_view assimp_trial_executable();

}  // namespace splinecast
