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
    Offset offset;

    /// What is left of the offset at a distance on the line.
    [[nodiscard]] Vec2 offset_at(double distance, Approach approach = Approach::leaving) const {
        return offset.varying ? offset.at(line.path_distance(distance, approach)) : offset.by;
    }
};

[[nodiscard]] Track track_along(const Path& path, LayoutOptions layout, LayerPlan& layer, Diagnostics& diagnostics);

/// Metres a second squared.

/// What a rider feels in a node with this rotation.
[[nodiscard]] Motion::Feel feel_of(double speed, const Vec3& acceleration, const glm::dquat& rotation,
                                   const AnimateOptions& options);

/// The motion needs only its moments, followers and feels.
[[nodiscard]] Layer moving_layer(LayerPlan layer, Motion motion, const AnimateOptions& options);

}  // namespace splinecast
