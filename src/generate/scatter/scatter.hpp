// What the rest of the library needs to know of `scatter`.
#pragma once

#include "splinecast/generate.hpp"

namespace splinecast {

/// The layout by which a scatter's runs are chosen. It has both sides unless it names one, and its line is the band's
/// near edge.
[[nodiscard]] LayoutOptions scatter_layout(LayoutOptions layout, const std::optional<glm::dvec2>& band);

}  // namespace splinecast
