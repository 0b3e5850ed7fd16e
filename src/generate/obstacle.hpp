// What stands behind an Obstacle.
#pragma once

#include <string>

#include "spatial/world.hpp"

namespace splinecast {

struct ObstacleData {
    std::string file;
    World world;
};

}  // namespace splinecast
