#include "mesh/transform.hpp"

#include <utility>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "core/geometry.hpp"

namespace splinecast {

void transform_vertices(Geometry& geometry, const Matrix& matrix, std::size_t first_vertex) {
    const glm::dmat3 linear(matrix);
    const Vec3 shift(matrix[3]);
    const double hand = glm::determinant(linear) < 0 ? -1 : 1;
    // The cofactors are the inverse transpose but for a factor, and exist even when the matrix flattens the mesh.
    const glm::dmat3 cofactors = hand * glm::dmat3(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                                                   glm::cross(linear[0], linear[1]));
    for (std::size_t i = first_vertex; i < geometry.positions.size(); ++i) {
        geometry.positions[i] = linear * Vec3(geometry.positions[i]) + shift;
    }
    for (std::size_t i = first_vertex; i < geometry.normals.size(); ++i) {
        geometry.normals[i] = unit_or(cofactors * Vec3(geometry.normals[i]), geometry.normals[i]);
    }
    for (std::size_t i = first_vertex; i < geometry.tangents.size(); ++i) {
        const Vec3 tangent(geometry.tangents[i]);
        geometry.tangents[i] = glm::vec4(unit_or(linear * tangent, tangent), geometry.tangents[i].w * hand);
    }
}

void transform_geometry(Geometry& geometry, const Matrix& matrix) {
    transform_vertices(geometry, matrix);
    if (glm::determinant(glm::dmat3(matrix)) < 0) {
        for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
            std::swap(geometry.indices[i + 1], geometry.indices[i + 2]);
        }
    }
}

}  // namespace splinecast
