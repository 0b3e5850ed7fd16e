// One route's props. Each is worked out from this as it is asked for.
#pragma once

#include "generate/rigid/spots.hpp"

namespace splinecast {

struct LaidProps {
    Line line;
    std::vector<Spot> spots;
    std::vector<std::shared_ptr<const MeshData>> meshes;
    Picker picker;
    VarietyOptions variety;
    bool upright = false;
    std::shared_ptr<const Ground> ground;  // What the line is draped on. Null if it keeps to its path.

    [[nodiscard]] Instance at(const Spot& spot) const;

    /// The stretch of the path under each unbroken series of the spots whose indices pass the test.
    [[nodiscard]] std::vector<Interval> stretches_of(const std::function<bool(std::size_t)>& test) const;
};

/// A set of instances, one for each of the spots, with their picks. The caller must give it its `at`.
[[nodiscard]] InstanceSet set_for(const LaidProps& props, const Chunking& chunking);

}  // namespace splinecast
