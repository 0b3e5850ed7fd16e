// Which distances on two curves lie beside each other.
#pragma once

#include <functional>

#include "path/curve/curve.hpp"

namespace splinecast {

/// A place on a source curve: one from which another curve was derived.
struct SourcePlace {
    double distance = 0;
    double rate = 1;  // Metres of the source for each metre of the derived curve.
};

struct DistanceMap {
    /// Maps a distance on the derived curve's first lap to the source's first lap.
    std::function<SourcePlace(double, Approach)> back;

    /// Maps a distance on the source to the derived curve, keeping whole laps.
    std::function<double(double)> forth;
};

}  // namespace splinecast
