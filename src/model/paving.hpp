// The junctions that a layer fills, and the ends of its runs that they must meet.
#pragma once

#include <map>

#include "network/network.hpp"

namespace splinecast {

struct Paving {
    struct Share {
        std::vector<std::size_t> stretches;  // Those of the junction's that the layer is laid on, in order.
        std::size_t chunk = 0;
    };

    std::shared_ptr<const Network> network;
    std::map<std::size_t, Share> junctions;

    /// The vertices of each arm's top, and of its underside, from right to left.
    std::map<Mouth, std::array<std::vector<Vec3>, 2>> arms;

    /// Where this layer may meet another that fills the same junctions, relative to its origin. Simplifying keeps
    /// these.
    std::vector<glm::vec3> shared_vertices;
};

}  // namespace splinecast
