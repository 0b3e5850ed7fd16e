// Decides where each tile is cut: at mitres, at the end of a run, and wherever it would stray from the bent surface.
#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "generate/bend/calm_stretches.hpp"
#include "generate/cuts/piece.hpp"
#include "generate/folds/zones.hpp"
#include "mesh/processing/cut.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

struct CutPiece {
    Piece piece;
    Cutting cutting;
};

/// A lower bound on the triangles that the cuts so far will add, so that a hopeless job is refused early.
struct AddedTriangles {
    std::atomic<double> count{0};
    double weight = 1;  // How many tiles each planned tile stands for.
};

/// Plans the cuts of one tile mesh along one run. The constructor's arguments must outlive the planner.
class CutPlanner {
public:
    /// A tile is split at the ends of each of `zones`, and left whole within one, where trimming cuts it.
    CutPlanner(const Tile& tile, const TileShape& shape, const Bend& bend, const FoldZones& zones,
               const CalmStretches& calm, const CutOptions& options, AddedTriangles& added_triangles)
        : tile_(tile),
          shape_(shape),
          bend_(bend),
          zones_(zones),
          calm_(calm),
          options_(options),
          added_triangles_(added_triangles) {}

    /// The pieces of the tile that lies between two distances.
    [[nodiscard]] std::vector<CutPiece> plan_tile(double from, double to) const;

private:
    using Bands = std::span<const TileShape::Band>;

    [[nodiscard]] std::vector<Piece> split_at_mitres(Piece rest) const;
    void append_parted(Piece rest, std::vector<CutPiece>& pieces) const;
    void append_cut(const Piece& piece, std::vector<CutPiece>& pieces) const;
    void cut_bands(const Piece& piece, Bands bands, std::vector<float>& planes) const;
    void cut_band(const Piece& piece, const TileShape::Band& band, double low, double high,
                  std::vector<float>& planes) const;
    [[nodiscard]] bool triangles_are_short_enough(const Piece& piece, double longest, double low, double high) const;
    [[nodiscard]] bool is_fine_part(const Piece& piece, double low, double high, double sag) const;
    [[nodiscard]] Gauge gauge(const Piece& piece, double distance, Approach approach) const;
    [[nodiscard]] Deviation measure(const Piece& piece, double low, double high) const;

    const Tile& tile_;
    const TileShape& shape_;
    const Bend& bend_;
    const FoldZones& zones_;
    const CalmStretches& calm_;
    const CutOptions& options_;

    AddedTriangles& added_triangles_;

    /// The two gauges that were used last, since a stretch mostly starts where the one before it started or ended.
    mutable std::array<std::optional<Gauge>, 2> gauges_;
};

}  // namespace splinecast
