// Tiles along runs, as blocks.
#pragma once

#include <deque>
#include <span>

#include "core/job.hpp"
#include "generate/bend/bend.hpp"
#include "generate/bend/calm_stretches.hpp"
#include "generate/cuts/cut_tiles.hpp"
#include "generate/cuts/piece.hpp"
#include "generate/folds/zones.hpp"
#include "generate/sweep/tile_kit.hpp"
#include "layout/subject.hpp"
#include "model/layer_plan.hpp"

namespace splinecast {

class SliceMaps;
class TrimmedRibbon;
struct AddedTriangles;
struct CutPiece;
struct UnbentPart;

/// Tiles end to end along one run.
struct Tiling {
    Line line;
    Interval run;
    std::vector<std::uint32_t> tiles;  // Indices into the kit's tiles.
    std::vector<double> joints;        // The distance at which each tile starts, and then where the last ends.
    /// If `v_per_metre` is not 0, the V of every tile that has length is `(distance - v_origin) * v_per_metre`.
    double v_per_metre = 0;
    double v_origin = 0;

    Chunking chunking;
    Subject subject;
    std::array<std::optional<Mouth>, 2> mouths;  // Of the junctions that the layer fills at its start and its end.

    void add(std::uint32_t tile, double end) {
        tiles.push_back(tile);
        joints.push_back(end);
    }

    /// Whether the last tile is the first one's neighbour.
    [[nodiscard]] bool meets_itself() const { return run.ring && joints.back() == run.to; }
};

class SweptMesh final : public BlockSource {
public:
    /// Plans every cut. With `weld`, faces that neighbours bury are dropped. Vertices will be relative to `origin`.
    SweptMesh(TileKit kit, const std::vector<Tiling>& tilings, const CutOptions& options, bool weld,
              const Vec3& origin);

    /// Warns of each stretch where the inner side runs backward by more than the tolerance.
    void warn_of_folds(const CutOptions& options, Diagnostics& diagnostics) const;

    /// Warns of each stretch where the line has ground under it but one side of the mesh has none.
    void warn_of_overhangs(Diagnostics& diagnostics) const;

    [[nodiscard]] const std::vector<Surface>& surfaces() const override { return surfaces_; }
    [[nodiscard]] const std::vector<BlockPlan>& blocks() const override { return blocks_.plans; }
    void fill(std::size_t block, Fill what, std::vector<Geometry>& parts) const override;
    void fill_in_portions(std::size_t block, Fill what, std::vector<Geometry>& parts,
                          const std::function<void()>& take) const override;

private:
    class Filler;

    struct BentRun {
        Bend bend;
        Interval laid;
        double v_per_metre;
        double v_origin;
        Chunking chunking;
        Subject subject;
        std::array<bool, 2> meets_junction;  // At its start, and at its end.
        std::vector<Fold> folds;
        FoldZones zones;                  // None if folds are kept.
        std::vector<CalmStretches> calm;  // For each of the kit's variants.
    };

    static constexpr std::uint32_t no_patch = UINT32_MAX;

    struct PlannedPiece {
        Piece piece;
        std::uint32_t run;
        std::uint32_t tile;
        std::size_t cutting;
        double v_shift = 0;  // Whole repeats that are subtracted from the piece's V.
        std::uint32_t patch = no_patch;
        std::uint32_t first_part = 0;  // The index of the piece's first part among its patch's parts.
    };

    /// Pieces that cannot be bent one by one: those in a fold's zone, or where the cross-section shrinks to nothing.
    struct Patch {
        std::vector<std::size_t> pieces;              // Indices into `pieces_`, all of one run, in order.
        std::shared_ptr<const TrimmedRibbon> ribbon;  // Null unless the patch is a fold's zone.
        std::vector<Counts> counts;                   // For each part: each primitive of each piece.
        std::shared_ptr<const std::vector<Geometry>> ready;
    };

    /// The size of each of the piece's primitives.
    [[nodiscard]] std::span<const Counts> counts_of(const PlannedPiece& planned) const;
    [[nodiscard]] std::size_t chunk_of(const PlannedPiece& planned) const;
    /// The shape for a ribbon, with a tolerance no finer than `finest_share` times the cross-section's radius.
    [[nodiscard]] BentShape bent_shape(const Bend& bend, CutOptions options, double finest_share) const;
    [[nodiscard]] BentRun bent_run(const Tiling& tiling, const CutOptions& options) const;
    void restart_v_in_chunk();
    void pack_blocks();
    [[nodiscard]] std::vector<CutPiece> plan_tile(const Tiling& tiling, const BentRun& run, std::size_t number,
                                                  const CutOptions& options, AddedTriangles& added) const;
    void plan_pieces(const std::vector<Tiling>& tilings, const CutOptions& options, bool weld);
    [[nodiscard]] std::vector<std::size_t> buried_caps_of(const Tiling& tiling, std::size_t index) const;
    void add_piece(const PlannedPiece& planned, const SlicedTile& sliced, SliceMaps& maps, Fill what,
                   std::span<Counts> done, std::span<Geometry> parts) const;

    void gather_patches();
    void measure_patches(const CutOptions& options);
    [[nodiscard]] std::shared_ptr<const std::vector<Geometry>> patch_parts(const Patch& patch) const;
    [[nodiscard]] std::array<bool, 2> held_ends(std::size_t item) const;
    void add_to_patch(std::size_t item, const Patch& patch, std::vector<Geometry>& bent,
                      std::vector<UnbentPart>& unbent, std::vector<glm::vec3>& held) const;

    TileKit kit_;
    Vec3 origin_;
    std::vector<TileShape> shapes_;
    std::vector<Vec2> outline_;        // The extreme points of all the variants' cross-sections.
    std::vector<Vec2> whole_outline_;  // `outline_`, with the end pieces' points too.
    std::vector<Surface> surfaces_;
    std::vector<std::size_t> first_surfaces_;
    CutTiles cut_tiles_;
    std::deque<BentRun> runs_;
    std::deque<PlannedPiece> pieces_;
    std::vector<Patch> patches_;
    BlockPacker::Blocks blocks_;
};

}  // namespace splinecast
