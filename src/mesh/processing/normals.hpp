// Normals and tangents for meshes that come without usable ones.
#pragma once

#include "mesh/primitive.hpp"

namespace splinecast {

/// Faces that meet at more than this many degrees get a sharp edge.
constexpr double crease_angle = 30;

/// Makes every normal and tangent a unit vector. A normal that is missing, zero or not finite is made from the faces.
void mend_normals(Geometry& geometry);

}  // namespace splinecast
