// Reading the triangles of an OBJ file.
#pragma once

#include "mesh/primitive.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// As `read_primitives` gives them: a primitive for each stretch of faces with one material, and a vertex for each
/// corner. Throws, with the line, on a bad number or index.
[[nodiscard]] std::vector<Primitive> read_obj(const std::filesystem::path& file, Inputs& inputs);

}  // namespace splinecast
