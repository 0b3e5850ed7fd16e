// Measures how far a tile's triangles would lie from the bent surface, if nothing cut them between two distances.
#pragma once

#include "generate/bend/bend.hpp"
#include "generate/bend/tile_shape.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

struct Deviation {
    double sag = 0;   // Metres of error in edges that lie along the tile. It grows as the length squared.
    double warp = 0;  // Metres more in diagonals, where the section twists or widens. It grows as the length.
    double turn = 0;  // Radians that the frame turns through.

    /// How many equal parts would keep to the tolerance and the largest angle. It need not be whole.
    [[nodiscard]] double parts_needed(const CutOptions& options) const;
};

/// A distance, and the bend's station there.
struct Gauge {
    double distance = 0;
    PosedStation station;
};

/// `stretch` is metres of line for each metre of tile. No mitre may lie between the gauges.
[[nodiscard]] Deviation measure_deviation(const Bend& bend, const TileShape& shape, double stretch, const Gauge& first,
                                          const Gauge& last);

/// Just the warp, for a stretch that hardly turns and has no footing. It needs only the two gauges' stations.
[[nodiscard]] double measure_warp(const TileShape& shape, double stretch, const Gauge& first, const Gauge& last);

/// The deviation where the bend may be far tighter than the mesh is wide.
[[nodiscard]] Deviation measure_in_fold(const Bend& bend, const TileShape& shape, const Interval& stretch);

}  // namespace splinecast
