// Finds a partner for each trimmed stretch of edge.
#pragma once

#include "generate/creases/crease_graph.hpp"

namespace splinecast {

/// The two sides of a crease are found separately, and agree only nearly. Points are gathered into nodes by position,
/// and what still has no partner is contracted or split until it has one. No change is made that would turn a face
/// over.
void pair_edges(CreaseGraph& graph);

}  // namespace splinecast
