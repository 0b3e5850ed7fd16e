// What a simplified mesh must keep to.
#pragma once

#include <functional>
#include <vector>

#include "core/geometry.hpp"

namespace splinecast {

/// How far a place on a surface may move up and down, in metres, whatever the tolerance allows.
struct Leeway {
    double rise = infinity;
    double sink = infinity;
};

struct SimplifyOptions {
    std::vector<double> tolerances;  // In metres, rising. Each gives one level.
    std::vector<glm::vec3> fixed;    // A vertex at one of these stays, so that what shares it meets it with no crack.
    Vec3 scale{1};                   // The most that the mesh will be stretched along each axis when it is drawn.
    std::function<Leeway(const Vec3&)> leeway;  // Of the vertex at a position. May be empty.
};

}  // namespace splinecast
