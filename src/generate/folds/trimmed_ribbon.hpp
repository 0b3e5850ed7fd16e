// The map from a tile to the world within a fold's zone, once the inner side has been trimmed.
#pragma once

#include "generate/folds/seam.hpp"

namespace splinecast {

/// A position in a ribbon's own coordinates, which `Slice` defines.
struct RibbonPlace {
    double along = 0;
    double spread = 0;  // Positive on side 0.
    double rise = 0;

    auto operator<=>(const RibbonPlace&) const = default;
};

/// How a tile's cross-section is scaled at one place along a ribbon.
struct Scaling {
    struct Strip {
        Vec2 scale{1};
        double shift = 0;
    };

    std::array<Strip, 3> strips;  // The right edge, the middle and the left edge, all the same if edges are not kept.
    Extent extent;
};

/// A trimmed ribbon is immutable, and may be used from many threads. The bend and the outline must outlive it.
class TrimmedRibbon {
public:
    /// Vertices will be floats relative to `origin`.
    TrimmedRibbon(const BentShape& shape, const FoldZone& zone, const Vec3& origin);

    [[nodiscard]] const Ribbon& ribbon() const { return ribbon_; }
    [[nodiscard]] const std::vector<CreaseNode>& nodes() const { return creases_.nodes; }
    [[nodiscard]] double grain() const { return grain_; }

    /// Each `along` at which the map has a kink, in order, from the start to the end.
    [[nodiscard]] const std::vector<double>& cuts() const { return cuts_; }

    [[nodiscard]] Scaling scaling(double along) const;

    /// A straight stretch of one side's edge, which holds all that lies between two cuts.
    struct Stretch {
        const EdgePoint& start;
        const EdgePoint& end;

        [[nodiscard]] bool is_trimmed() const { return start.is_cut || end.is_cut; }
        [[nodiscard]] double fraction(double along) const { return (along - start.along) / (end.along - start.along); }
        [[nodiscard]] double spread(double along) const { return std::lerp(start.spread, end.spread, fraction(along)); }
    };

    /// The stretch of one side's edge that holds `along`. At a cut, it is the stretch that starts there.
    [[nodiscard]] Stretch stretch_at(std::size_t side, double along) const;

    [[nodiscard]] Vec3 position(const RibbonPlace& place) const;

    /// How the position changes for each unit of spread and of rise, and the unit direction of travel.
    struct Axes {
        Vec3 per_spread{};
        Vec3 per_rise{};
        Vec3 forward{};
    };

    /// `slab` chooses between the two sides of a mitre.
    [[nodiscard]] Axes axes(const RibbonPlace& place, std::size_t slab) const;

private:
    [[nodiscard]] Vec3 arm(std::size_t side, const Slice& slice) const;

    const Bend* bend_;
    const std::vector<Vec2>* outline_;
    Ribbon ribbon_;
    double grain_;
    Creases creases_;
    std::vector<double> cuts_;
};

}  // namespace splinecast
