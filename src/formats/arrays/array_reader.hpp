// Checks a caller's arrays, and turns them into primitives.
#pragma once

#include "mesh/primitive.hpp"
#include "splinecast/arrays.hpp"

namespace splinecast {

/// As `read_primitives` gives them from a file.
[[nodiscard]] std::vector<Primitive> read_arrays(const MeshArrays& arrays);

}  // namespace splinecast
