// From a layer's settings to its plan.
#pragma once

#include "scene/command.hpp"
#include "scene/settings.hpp"

namespace splinecast {

/// Reads the layer's files, and calls its generator.
[[nodiscard]] Layer plan_layer(Command kind, const Settings& settings, Diagnostics& diagnostics);

}  // namespace splinecast
