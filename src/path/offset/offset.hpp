// Where a line lies beside its path.
#pragma once

#include <memory>

#include "path/curve/channel.hpp"
#include "path/curve/distance_map.hpp"

namespace splinecast {

/// The part of an offset that changes along the path, by the distances of the path as it was given.
struct VaryingOffset {
    Channel across;
    Channel up;
    std::vector<double> stops;  // The distances of the channels' keys, in order.
};

struct Offset {
    double side = 0;     // 1 follows the left edge of the path's width, and -1 the right. 0 follows the path.
    Vec2 by{};           // Outward from an edge, or else to the left; and up.
    bool level = false;  // The offset is measured across the level frame, whatever the path's roll.
    std::shared_ptr<const VaryingOffset> varying;  // Added to `by`. It may be null.
    bool stays_in_plan = false;                    // Nothing is added upward, since the line will be draped.
    bool faces_path = true;                        // Pieces on the right are turned half about.
    double mesh_shift = 0;                         // Metres by which a bent mesh lies to the left of the line.

    /// The whole offset at a distance on the first lap of the path as it was given.
    [[nodiscard]] Vec2 at(double distance) const {
        return varying ? by + Vec2(varying->across.at(distance).value, varying->up.at(distance).value) : by;
    }

    /// The offset's change for each metre of that path.
    [[nodiscard]] Vec2 rate_at(double distance) const {
        return varying ? Vec2(varying->across.at(distance).rate, varying->up.at(distance).rate) : Vec2(0);
    }

    /// The same offset in plan alone.
    [[nodiscard]] Offset flattened() const { return {side, {by.x, 0}, true, varying, true, faces_path, mesh_shift}; }
};

}  // namespace splinecast
