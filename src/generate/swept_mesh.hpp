// Tiles along runs, as blocks.
#pragma once

#include <deque>
#include <span>

#include "generate/bend.hpp"
#include "generate/cut_tiles.hpp"
#include "generate/layer_plan.hpp"
#include "generate/piece.hpp"
#include "generate/tile_kit.hpp"
#include "generate/tile_shape.hpp"

namespace splinecast {

/// Tiles end to end along one run.
struct Tiling {
    Line line;
    Run run;
    std::vector<std::uint32_t> tiles;  // Their numbers in the kit.
    std::vector<double> joints;        // Where each starts, and then where the last ends.
    /// If it is not 0, the V of every tile that has length is this times the distance, less `v_origin`.
    double v_per_metre = 0;
    double v_origin = 0;

    Chunking chunking;

    void add(std::uint32_t tile, double end) {
        tiles.push_back(tile);
        joints.push_back(end);
    }

    /// The last tile is the first one's neighbour.
    [[nodiscard]] bool meets_itself() const { return run.ring && joints.back() == run.to; }
};

class SweptMesh final : public BlockSource {
public:
    /// Plans every cut. With `weld`, faces that neighbours bury are dropped. Vertices will be relative to `origin`.
    SweptMesh(TileKit kit, const std::vector<Tiling>& tilings, const CutOptions& options, bool weld,
              const Vec3& origin);

    /// Warns of each stretch where the inner side runs backward by more than the tolerance.
    void warn_of_folds(const std::string& layer, double tolerance, Diagnostics& diagnostics) const;

    /// Warns of each stretch where the line has a footing and one side of the mesh has none.
    void warn_of_overhangs(const std::string& layer, Diagnostics& diagnostics) const;

    /// The other blocks that may share vertices with this one.
    [[nodiscard]] std::vector<std::size_t> neighbours(std::size_t block) const;

    [[nodiscard]] const std::vector<Surface>& surfaces() const override { return surfaces_; }
    [[nodiscard]] const std::vector<BlockPlan>& blocks() const override { return blocks_.plans; }
    void fill(std::size_t block, Fill what, std::vector<Geometry>& parts) const override;

private:
    struct BentRun {
        Bend bend;
        Run laid;
        double v_per_metre;
        double v_origin;
        Chunking chunking;
    };

    struct PlannedPiece {
        Piece piece;
        std::uint32_t run;
        std::uint32_t tile;
        std::size_t cutting;
    };

    [[nodiscard]] std::size_t chunk_of(const PlannedPiece& planned) const;
    void plan_run(const Tiling& tiling, const CutOptions& options, bool weld);
    [[nodiscard]] std::vector<std::size_t> buried_caps_of(const Tiling& tiling, std::size_t index) const;
    void bend_piece(const PlannedPiece& planned, const SlicedTile& sliced, Fill what, std::span<const Counts> done,
                    std::span<Geometry> parts) const;

    TileKit kit_;
    Vec3 origin_;
    std::vector<TileShape> shapes_;
    std::vector<Vec2> outline_;  // Of all the tiles.
    std::vector<Surface> surfaces_;
    std::vector<std::size_t> first_surfaces_;
    CutTiles cut_tiles_;
    std::vector<BentRun> runs_;
    std::deque<PlannedPiece> pieces_;
    BlockPacker::Blocks blocks_;
};

/// Adds the tilings to the layer as one mesh, with any collider. It checks the limit on triangles, and warns of folds.
void add_swept_mesh(TileKit kit, const std::vector<Tiling>& tilings, const CutOptions& options, bool weld,
                    LayerPlan& layer, Diagnostics& diagnostics);

/// Throws unless they make sense.
void check_cut_options(const CutOptions& options);

}  // namespace splinecast
