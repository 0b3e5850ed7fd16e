// `--annotate`: the paths, their points, distances and warnings, over a picture.
#pragma once

#include "model/model.hpp"
#include "render/camera.hpp"
#include "render/canvas.hpp"

namespace splinecast {

/// Marks are drawn whatever lies in front of them, so a path shows in its tunnel too. A label that would cover another
/// is left out: warnings go first, then names, then distances, and then points' numbers.
void annotate(const Model& model, const std::vector<Warning>& warnings, const Camera& camera, Canvas& canvas);

}  // namespace splinecast
