// Bends one piece of a tile into a block, slice by slice.
#pragma once

#include "generate/bend/slice_maps.hpp"
#include "generate/cuts/piece.hpp"

namespace splinecast {

/// Where a piece's vertices go: each primitive's into its part, after those that are `done`.
struct PieceOutput {
    std::span<const Counts> done;
    std::span<Geometry> parts;
};

/// Writes positions, normals and tangents.
void bend_piece(const Tile& tile, const Piece& piece, const SlicedTile& sliced, SliceMaps& maps,
                const PieceOutput& out);

}  // namespace splinecast
