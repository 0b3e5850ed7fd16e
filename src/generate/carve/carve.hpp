// Reshapes the ground to roads: beds, banks, bridges and tunnels.
#pragma once

#include "generate/carve/carve_options.hpp"
#include "splinecast/generate.hpp"
#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {

/// Paths that are carved alike. `ground` says where they get their heights, and its terrain is the old ground.
struct Roadway {
    std::vector<Path> paths;
    GroundOptions ground;
    CarveOptions options;
    std::string layer;  // The layer that asked for it, if one of several did.
};

/// Needs at least one roadway, and the same terrain for all. Every road is carved from the old ground, so their order
/// does not matter. Throws if a roadway misses the terrain, or its bed has no width.
[[nodiscard]] std::shared_ptr<const CarvedGround> carve(const std::vector<Roadway>& roadways, Diagnostics& diagnostics);

}  // namespace splinecast
