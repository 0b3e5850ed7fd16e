// Builds a scene into a model.
#pragma once

#include "model/model.hpp"
#include "scene/assets.hpp"
#include "scene/scene.hpp"
#include "splinecast/context.hpp"

namespace splinecast {

/// Plans each layer in turn, but takes from the assets any source or layer that has not changed. The model and the
/// diagnostics are the same whatever the assets hold. Throws an Error that names the layer if one cannot be made, or if
/// the model passes `most_triangles` or the limit on pieces.
[[nodiscard]] Model build(const Scene& scene, Assets& assets, Context& context,
                          std::uint64_t most_triangles = CutOptions::default_max_triangles);

}  // namespace splinecast
