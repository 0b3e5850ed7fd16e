// A planned layer as the page draws it: the engine's own vertices, instances and motion.
#pragma once

#include "splinecast/generate.hpp"
#include "studio/replies/packet.hpp"

namespace splinecast::studio {

/// `LayerShapes` in page/engine/protocol.ts. Colliders are left out. Throws if the layer is too large for a browser.
[[nodiscard]] Packet shapes_of(const Layer& layer);

}  // namespace splinecast::studio
