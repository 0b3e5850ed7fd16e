// A curve with another's plan, and heights of its own.
#pragma once

#include <memory>

#include "path/curve/distance_map.hpp"
#include "path/drape/heights.hpp"

namespace splinecast {

struct RaisedCurve {
    std::shared_ptr<const Curve> curve;
    DistanceMap map;  // To the base.
};

/// The heights go by the base's distance, so unless they are all the same the base must be flat.
[[nodiscard]] RaisedCurve raised_curve(const std::shared_ptr<const Curve>& base, const std::vector<Height>& heights);

}  // namespace splinecast
