// The beds of junctions. A junction's own surface needs no banks: those come from a narrow bed along each of its kerbs.
#pragma once

#include "generate/carve/bed.hpp"
#include "network/network.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

struct JunctionBeds {
    std::vector<Bed> kerbs;  // They are not yet laid out.
    std::vector<std::pair<Facet, Support>> floors;
};

/// The beds of the junctions that these roads are in.
[[nodiscard]] JunctionBeds junction_beds(const Network& network, const std::vector<Path>& roads,
                                         const CarveOptions& options, const Ground& old, const std::string& layer);

}  // namespace splinecast
