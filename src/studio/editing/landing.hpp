// Where a path that is being edited meets another of its list, and the width that a new path takes from the others.
#pragma once

#include "studio/editing/layer_path.hpp"

namespace splinecast::studio {

/// A place on the centre line of another path, as a build smooths it. It is in the file's own scale.
struct Landing {
    Vec3 position{};
    std::optional<Vec2> width;  // Nothing, unless that path's own points give it one.
};

/// The place at a distance in the world along an item of the list. Throws unless that is one of the others.
[[nodiscard]] Landing landing_at(const LayerPath& path, std::size_t item, double distance);

/// The width for a new path's points, in the file's own scale: that of the road that it lands on, or else none if the
/// scene gives one, or else that of the first path that has any, or else a two-lane road's.
[[nodiscard]] std::optional<Vec2> width_for_new_path(const LayerPath& path, const std::optional<Landing>& landing);

}  // namespace splinecast::studio
