// A vertex part of the way along an edge.
#pragma once

#include "mesh/primitive.hpp"

namespace splinecast {

/// Adds to `result` the vertex that lies a fraction of the way between two of `source`'s, and gives its index. The two
/// geometries have the same attributes, and may be the same one.
Index append_between(const Geometry& source, Index from, Index to, double fraction, Geometry& result);

}  // namespace splinecast
