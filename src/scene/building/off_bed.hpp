// A layer whose own keys move its road from the bed that the scene carves.
#pragma once

#include "scene/scene.hpp"

namespace splinecast {

/// Warns of each such key, if the layer spans the road's width.
void warn_if_off_bed(const Scene::Entry& layer, const Scene& scene, Diagnostics& diagnostics);

}  // namespace splinecast
