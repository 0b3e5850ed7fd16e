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

/// Plans all the layers at once into the assets, where a `build` then finds them, and calls `on_planned` from any of
/// the job's threads as each is done. That is for an editor, since a small layer cannot keep several cores busy. It
/// stops in silence at an Error, and has no diagnostics: `build` gives both.
void plan_ahead(const Scene& scene, Assets& assets, const std::function<void(const Layer&)>& on_planned);

}  // namespace splinecast
