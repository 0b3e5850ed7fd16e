// An extrusion along routes that are already planned.
#pragma once

#include "layout/routes.hpp"

namespace splinecast {

/// Adds the profile's surface to the layer, as `extrude` would. Of the options' layout, only how repeats fit applies.
void add_extrusion(const std::vector<Route>& routes, const Profile& profile, const ExtrudeOptions& options,
                   LayerPlan& layer, Diagnostics& diagnostics);

}  // namespace splinecast
