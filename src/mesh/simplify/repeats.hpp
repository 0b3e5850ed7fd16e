// A head start for a mesh that repeats a tile: one copy is simplified, and the others take the same collapses, which
// then need only be measured.
#pragma once

#include "mesh/simplify/collapser.hpp"

namespace splinecast {

/// Simplifies the inside of each large piece whose indices repeat another's. The reduction must be the whole mesh.
void reduce_repeats(Reduction& reduction, Collapser& collapser, double tolerance);

}  // namespace splinecast
