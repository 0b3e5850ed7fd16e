// Evens out a BoxTree a little at a time.
#pragma once

#include "spatial/box_nodes.hpp"

namespace splinecast {

/// Rebalances the tree from the top down. A node that the budget covers is rebuilt. A larger one has its partition
/// moved, and the items that it passes change sides, so even a small budget gets there in the end. True if nothing is
/// left uneven.
bool rebalance_nodes(BoxNodes& nodes, std::size_t budget);

}  // namespace splinecast
