// Finds where an envelope meets itself or an obstacle, and merges what it finds into stretches.
#pragma once

#include <set>

#include "generate/clearance/envelope.hpp"

namespace splinecast {

constexpr std::size_t with_ground = SIZE_MAX;

struct Clash {
    std::size_t envelope = 0;
    std::size_t with = 0;  // An obstacle's index, the number of obstacles plus an envelope's index, or `with_ground`.
    Interval stretch;
    double other_distance = 0;     // The distance on the other envelope's line.
    std::set<std::size_t> shapes;  // The indices of the obstacle's shapes that are met.
};

/// All clashes, sorted by envelope, then by what it meets, and then by distance.
[[nodiscard]] std::vector<Clash> find_clashes(const std::vector<Envelope>& envelopes,
                                              const std::vector<Obstacle>& obstacles, const ClearanceOptions& options);

}  // namespace splinecast
