// Where along a route its props go, and which mesh each uses.
#pragma once

#include "layout/routes.hpp"
#include "layout/variety/picks.hpp"

namespace splinecast {

struct Spot {
    double distance = 0;  // On the line.
    Approach approach = Approach::leaving;
    std::uint32_t pick = 0;
    std::uint32_t number = 0;  // Its index among the route's spots, before any are left out.
};

/// The spots, with any jitter along the line. `picker` is the route's own.
[[nodiscard]] std::vector<Spot> spots_along(const Route& route, const PlaceOptions& options, const Picker& picker,
                                            LayerPlan& layer, Diagnostics& diagnostics);

}  // namespace splinecast
