// From a layer's settings to a call of its generator.
#pragma once

#include <functional>

#include "scene/sources.hpp"

namespace splinecast {

/// Plans one layer. It depends on nothing but the settings and the sources that it was made from.
using Generator = std::function<Layer(Diagnostics&)>;

/// Checks the layer's options and fetches its sources. The planning itself is left to the returned function.
[[nodiscard]] Generator generator_for(Command kind, const Settings& settings, Sources& sources);

/// The layout by which a layer's generator chooses its runs, and how it drapes if that does not say.
[[nodiscard]] std::pair<LayoutOptions, Drape> layout_for_rules(Command kind, const Settings& settings,
                                                               LayoutOptions layout);

}  // namespace splinecast
