// What rides and flights share: their frames' times, and becoming a layer.
#pragma once

#include "model/layer_plan.hpp"

namespace splinecast {

/// A moment for each frame from `start`, and one at `end`. Only their times are set.
[[nodiscard]] std::vector<Motion::Moment> moments_between(double start, double end, const AnimateOptions& options);

/// The rotation of a camera, or of the options' mesh, that faces along the unit vector `forward`.
[[nodiscard]] glm::dquat rotation_facing(const Vec3& forward, const Vec3& left, const AnimateOptions& options);

/// The line to move along, and what is left of the offset for each moment to add.
struct Track {
    Line line;
    Interval run;
    Vec2 offset{};
};

[[nodiscard]] Track track_along(const Path& path, LayoutOptions layout, LayerPlan& layer, Diagnostics& diagnostics);

[[nodiscard]] Layer moving_layer(LayerPlan layer, std::vector<Motion::Moment> moments, const AnimateOptions& options);

}  // namespace splinecast
