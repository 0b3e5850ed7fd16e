// Simplifying a layer's blocks, side by side and with no crack between them.
#pragma once

#include "mesh/simplify/simplify.hpp"
#include "model/block_source.hpp"

namespace splinecast {

/// Gives the sources again for each of the options' tolerances. Every level keeps each vertex that two blocks share, so
/// a chunk at one level meets its neighbour at any other.
[[nodiscard]] std::vector<BlockSources> simplified_blocks(const BlockSources& sources, const SimplifyOptions& options);

/// The same for a collider, which has one surface with no material.
[[nodiscard]] BlockSources simplified_shapes(const BlockSources& sources, const SimplifyOptions& options);

}  // namespace splinecast
