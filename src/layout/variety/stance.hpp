// How one prop is turned and sized in its frame.
#pragma once

#include <glm/mat3x3.hpp>

#include "layout/variety/dice.hpp"
#include "mesh/mesh_data.hpp"
#include "mesh/pose.hpp"
#include "splinecast/rules.hpp"

namespace splinecast {

/// What a prop's dice are thrown for. Each is independent of the others.
enum class Throw : std::uint64_t { along, across, yaw, scale, pick };

inline Dice thrown(Dice prop, Throw purpose) {
    return prop[static_cast<std::uint64_t>(purpose)];
}

/// Throws unless every rotation and jitter is finite, and the scales are above 0.
void check_variety(const VarietyOptions& variety);

/// The pose of a prop that stands at `position`, in a frame whose columns are its left, up and forward. `mesh` may be
/// null.
[[nodiscard]] Pose prop_pose(const Vec3& position, const glm::dmat3& frame, const MeshData* mesh,
                             const VarietyOptions& variety, Dice dice);

}  // namespace splinecast
