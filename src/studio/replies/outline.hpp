// A path as the page draws it over the model: its line, its edges, and its points with their handles.
#pragma once

#include "studio/editing/layer_path.hpp"
#include "studio/replies/packet.hpp"

namespace splinecast::studio {

/// `Outline` in page/engine/protocol.ts. It is in the world: scaled, and on any ground. Throws if the path is one that
/// a build would refuse, unless that is only for want of a second point.
[[nodiscard]] Json outline_of(const LayerPath& path, Blobs& blobs);

/// `GroundGrid` in page/engine/protocol.ts: heights at even steps over a square, for the page to show and to point at.
[[nodiscard]] Json ground_grid(const Ground& ground, const Box& region, Blobs& blobs);

}  // namespace splinecast::studio
