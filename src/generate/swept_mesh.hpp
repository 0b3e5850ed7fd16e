// Tiles along a run, as blocks.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "generate/bend.hpp"
#include "generate/cut_tiles.hpp"
#include "generate/piece.hpp"
#include "generate/tile_shape.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// Tiles of one length, end to end.
struct Tiling {
    Run run;
    std::size_t count = 0;
    double step = 0;         // Metres of line for each tile.
    bool fills_run = false;  // The last one ends exactly at the run's end.
    bool clipped = false;    // The last one is cut off there.

    /// Where tile `index` starts.
    [[nodiscard]] double joint(std::size_t index) const {
        return index == count && fills_run ? run.to : run.from + static_cast<double>(index) * step;
    }
};

class SweptMesh final : public BlockSource {
public:
    /// Plans every cut. Vertices will be relative to `origin`.
    SweptMesh(Path path, Tile tile, const Tiling& tiling, const CutOptions& options, const Vec3& origin);

    [[nodiscard]] const Bend& bend() const { return bend_; }
    [[nodiscard]] const TileShape& shape() const { return shape_; }

    [[nodiscard]] const std::vector<Surface>& surfaces() const override { return surfaces_; }
    [[nodiscard]] const std::vector<BlockPlan>& blocks() const override { return blocks_.plans; }
    void fill(std::size_t block, Fill what, std::vector<Geometry>& parts) const override;

private:
    struct PlannedPiece {
        Piece piece;
        std::size_t cutting;
    };

    void plan_pieces(const Tiling& tiling, const CutOptions& options);
    void bend_piece(const Piece& piece, const SlicedTile& sliced, const std::vector<Counts>& done,
                    std::vector<Geometry>& parts) const;

    Path path_;
    Vec3 origin_;
    CutTiles tiles_;
    TileShape shape_;
    Bend bend_;
    std::vector<Surface> surfaces_;
    std::deque<PlannedPiece> pieces_;
    BlockPacker::Blocks blocks_;
};

}  // namespace splinecast
