// How a road is set into the ground.
#pragma once

#include <optional>

namespace splinecast {

/// Lengths are in metres, and slopes in degrees.
struct CarveOptions {
    static constexpr double default_depth = 0.05;
    static constexpr double default_cut_slope = 45;
    static constexpr double default_fill_slope = 34;

    double shoulder = 0;  // How far the bed runs on past each edge of the path's width.
    double depth = default_depth;
    double cut_slope = default_cut_slope;
    double fill_slope = default_fill_slope;
    std::optional<double> bridge_over;
    std::optional<double> tunnel_under;
};

}  // namespace splinecast
