// Moving geometry by a matrix, so that normals stay true and faces stay outward.
#pragma once

#include <glm/mat4x4.hpp>

#include "mesh/primitive.hpp"

namespace splinecast {

using Matrix = glm::dmat4;

/// Moves the vertices from `first_vertex` on. If the matrix mirrors, the caller must reverse their triangles.
void transform_vertices(Geometry& geometry, const Matrix& matrix, std::size_t first_vertex = 0);

/// Moves every vertex, and reverses the triangles if the matrix mirrors.
void transform_geometry(Geometry& geometry, const Matrix& matrix);

}  // namespace splinecast
