// Which distances on two curves lie beside each other.
#pragma once

#include <functional>

#include "path/curve/curve.hpp"

namespace splinecast {

/// A place on the curve that another was made from.
struct SourcePlace {
    double distance = 0;
    double rate = 1;  // Metres of the source for each metre of the other.
};

struct DistanceMap {
    /// From a distance on the first lap of the curve that was made, to the source's first lap.
    std::function<SourcePlace(double, Approach)> back;

    /// The other way round, lap for lap.
    std::function<double(double)> forth;
};

}  // namespace splinecast
