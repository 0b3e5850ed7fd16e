// The places where a road dips under its own bed.
//
// On a slope, a road twists to meet itself in the mitre of a corner, and tilts to meet itself in the crease of a tight
// bend. To be sure of those shapes, the road is extruded, and any triangle that dips is added to the ceiling.
#pragma once

#include "generate/carve/bed.hpp"

namespace splinecast {

/// `facets` are the bed's own, and `tolerance` is the road's.
[[nodiscard]] std::vector<Facet> dips_of(const Bed& bed, const std::vector<Facet>& facets, double tolerance);

}  // namespace splinecast
