// Joins a ribbon's trimmed edges to each other along their creases.
#pragma once

#include "generate/creases/crease_edges.hpp"

namespace splinecast {

/// Points nearer together than `grain` are treated as one.
[[nodiscard]] Creases find_creases(const Ribbon& ribbon, double grain);

}  // namespace splinecast
