// The inner loop: moves the vertices of one slice to a section.
#pragma once

#include <cstddef>

#include "generate/bend/bend.hpp"
#include "mesh/tile/sliced_tile.hpp"

namespace splinecast {

/// A section in floats, with the bend's Jacobian, whose columns at (x, y) are `per_x`, `per_y` and
/// `per_z + x * per_z_x + y * per_z_y`.
struct SliceMap {
    /// `stretch` is metres of line for each metre of tile. Positions come out relative to `origin`.
    SliceMap(const Section& section, double stretch, const Vec3& origin);

    glm::vec3 position{};
    glm::vec3 position_rest{};  // The error from rounding `position` to floats.
    glm::vec3 across{};
    glm::vec3 up{};

    glm::vec3 per_x{};
    glm::vec3 per_y{};
    glm::vec3 per_z{};
    glm::vec3 per_z_x{};
    glm::vec3 per_z_y{};

    glm::vec3 ahead{};  // The unit normal of the section's plane.
    float area = 0;     // The area of the parallelogram of `per_x` and `per_y`.
    float least_advance = 0;
};

/// Writes one group's positions, normals and tangents into `out`. The primitive's first vertex goes at `base`.
void bend_slice(const SliceMap& map, const SlicedPrimitive& primitive, std::size_t group, Geometry& out,
                std::size_t base);

}  // namespace splinecast
