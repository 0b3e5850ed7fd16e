// The data behind an Obstacle handle.
#pragma once

#include <string>

#include "spatial/world.hpp"

namespace splinecast {

struct ObstacleData {
    std::string file;
    World world;
    std::vector<std::string> nodes;  // The name of each of the world's shapes. Any may be empty.
};

}  // namespace splinecast
