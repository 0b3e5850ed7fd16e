// A curve that matches another in plan, and has heights of its own.
#pragma once

#include <memory>

#include "path/curve/distance_map.hpp"
#include "path/drape/heights.hpp"

namespace splinecast {

struct RaisedCurve {
    std::shared_ptr<const Curve> curve;
    DistanceMap map;  // Between this curve's distances and the base curve's.
};

/// `heights` are keyed by arc length on `base`, so unless they are all the same the base must be flat.
[[nodiscard]] RaisedCurve raised_curve(const std::shared_ptr<const Curve>& base, const std::vector<Height>& heights);

}  // namespace splinecast
