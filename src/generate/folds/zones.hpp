// Decides which stretches of a run are rebuilt round its folds, and how each is viewed.
#pragma once

#include <optional>

#include "generate/creases/ribbon.hpp"
#include "generate/folds/search.hpp"

namespace splinecast {

class FoldZones {
public:
    FoldZones() = default;

    /// `covered` is what the run's tiles cover, with any overhang.
    FoldZones(const BentShape& shape, const std::vector<Fold>& folds, const Interval& covered);

    /// The zones, in order and not overlapping. On a ring the last may pass the run's end.
    [[nodiscard]] const std::vector<FoldZone>& all() const { return zones_; }

    struct Place {
        std::size_t zone = 0;
        double shift = 0;  // The whole laps, in metres, that are added to the distance to bring it into the zone.
    };

    [[nodiscard]] std::optional<Place> place_of(double distance) const;

    /// Shifts the distance at one end of a piece at `place` onto its zone's lap. Pieces that meet get the same bits.
    [[nodiscard]] double in_zone(double distance, const Place& place, const Bend& bend) const;

    /// The distances strictly between these two at which a zone starts or ends, in order.
    [[nodiscard]] std::vector<double> ends_between(double from, double to) const;

private:
    [[nodiscard]] double shift_for(double distance) const;

    std::vector<FoldZone> zones_;
    double lap_ = 0;  // The length of a lap, or 0 unless the run is a ring.
};

}  // namespace splinecast
