// The stretches that a layer's range, gaps and rules choose, as lines for the page to draw.
#pragma once

#include "scene/sources.hpp"
#include "studio/replies/packet.hpp"

namespace splinecast::studio {

/// Nothing of the layer is laid out, so this is quick enough to follow the typing of a rule.
[[nodiscard]] Packet rule_stretches(const Scene& scene, std::size_t layer, Assets& assets);

}  // namespace splinecast::studio
