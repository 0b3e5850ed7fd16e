// The `terrain` layer: the ground itself, as a mesh.
#pragma once

#include "generate/land/painting.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

struct LandOptions {
    static constexpr double default_tolerance = 0.1;

    LayoutOptions layout;  // Only the name, the ground and the engine's options apply. There is a terrain.
    double tolerance = default_tolerance;
    std::uint64_t max_triangles = CutOptions::default_max_triangles;
    std::optional<Rectangle> window;  // Keep only the ground within this.
    LandPaint paint;
};

/// The layer's own paths, if it has any, only give a picture its view and get their warnings. Throws if the window
/// holds no ground, or the mesh would pass a limit.
[[nodiscard]] Layer land(const std::vector<Path>& paths, const LandOptions& options, Diagnostics& diagnostics);

}  // namespace splinecast
