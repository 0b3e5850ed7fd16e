// Checks a caller's arrays, and turns them into primitives.
#pragma once

#include "mesh/primitive.hpp"
#include "splinecast/arrays.hpp"

namespace splinecast {

/// The arrays as primitives, in the form that `read_primitives` gives for a file.
[[nodiscard]] std::vector<Primitive> read_arrays(const MeshArrays& arrays);

}  // namespace splinecast
