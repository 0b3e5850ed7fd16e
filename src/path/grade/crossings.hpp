// Where roads cross in plan, and which parts of them lie over each other there.
#pragma once

#include "core/plan.hpp"
#include "path/grade/grade_limits.hpp"
#include "path/spline/properties.hpp"

namespace splinecast {

/// A road as evenly spaced stations.
struct StationedRoad {
    struct Station {
        Vec2 place{};
        Segment across{};  // From one edge of the road to the other.
        Vec2 rises{};      // How far its lowest edge and its highest are above the path.
        MapLevel level;
    };

    Stationing stationing;
    std::vector<Station> stations;
    Levels heights;

    /// Metres along the road between two stations, by the shorter way round a ring.
    [[nodiscard]] double distance_between(std::size_t a, std::size_t b) const;
};

struct Crossing {
    std::size_t upper = 0;  // Indices of roads, which may be the same.
    std::size_t lower = 0;

    /// The stations of the upper road and of the lower that lie over each other. The first pair is where they cross.
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
};

/// A place where one road ends on another, or on itself. Each side is a road's index and one of its stations.
using Meeting = std::array<std::pair<std::size_t, std::size_t>, 2>;

[[nodiscard]] std::vector<Meeting> find_meetings(const std::vector<StationedRoad>& roads);

/// The upper road is the one with the higher layer, or else the higher, or else a bridge, or else the later. A road
/// that ends on another meets it, and does not cross. Nor do two at one of the `meetings`.
[[nodiscard]] std::vector<Crossing> find_crossings(const std::vector<StationedRoad>& roads,
                                                   const std::vector<Meeting>& meetings);

}  // namespace splinecast
