// A junction with its heights.
#pragma once

#include "network/shape/junction_shape.hpp"
#include "network/surface/blend.hpp"
#include "network/surface/fill.hpp"

namespace splinecast {

struct Junction {
    std::vector<RoadStretch> stretches;  // In order of rank.
    std::vector<Outline> outlines;
    HeightBlend heights;

    /// The surface, at the level of the paths. The outlines' points come first, in their order.
    PlanMesh mesh;
    std::vector<double> levels;  // The height of each of its places.

    Vec3 position{};
    std::size_t arms = 0;
    bool is_simplified = false;

    [[nodiscard]] Triangle triangle(std::size_t index) const;
};

/// `spines` has every road's. The surface is within about the tolerance of the blend of their heights.
[[nodiscard]] Junction raise_junction(JunctionShape shape, const Roadmap& map, const std::vector<Spine>& spines,
                                      double corner_radius, double tolerance);

}  // namespace splinecast
