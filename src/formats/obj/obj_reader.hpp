// Reading the triangles of an OBJ file.
#pragma once

#include "mesh/primitive.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// The file's triangles, in the form that `read_primitives` gives: a primitive for each sequence of faces with one
/// material, and a vertex for each corner. Throws, with the line number, on a bad number or index.
[[nodiscard]] std::vector<Primitive> read_obj(const std::filesystem::path& file, Inputs& inputs);

}  // namespace splinecast
