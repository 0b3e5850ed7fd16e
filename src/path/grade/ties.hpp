// Places on several paths that must have one height.
#pragma once

#include <functional>

#include "path/drape/heights.hpp"
#include "path/grade/crossings.hpp"

namespace splinecast {

struct TiedPlace {
    std::size_t path = 0;
    double distance = 0;
    double weight = 1;  // Its share in the common height. If all are 0, they count alike.
    double rise = 0;    // How far above the path the tied place lies, as on the edge of a banked road.
};

using Tie = std::vector<TiedPlace>;

/// The heights of some paths, by distances in plan.
struct TiedHeights {
    std::function<double(const TiedPlace&)> height_of;
    std::function<std::vector<Height>&(std::size_t)> keys_of;  // A path's keys, which are about to be changed.
    std::vector<double> laps;                                  // Each path's length, or 0 if it is open.
};

/// Eases each path up or down near its ties, by vertical curves of about this radius or more, until they agree. Gives,
/// for each tie, how far apart its heights were.
std::vector<double> level_ties(const std::vector<Tie>& ties, const TiedHeights& heights, double radius);

/// Grades all the roads together, so that their ties agree, or nearly. Distances are in plan.
void grade_tied_roads(std::vector<StationedRoad>& roads, const std::vector<Tie>& ties, const GradeLimits& limits);

}  // namespace splinecast
