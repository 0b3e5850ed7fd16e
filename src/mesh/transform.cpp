#include "mesh/transform.hpp"

#include <utility>

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "core/geometry.hpp"

namespace splinecast {

namespace {

bool mirrors(const Matrix& matrix) {
    return glm::determinant(glm::dmat3(matrix)) < 0;
}

void transform_range(Geometry& geometry, const Matrix& matrix, std::size_t first, std::size_t end) {
    const glm::dmat3 linear(matrix);
    const Vec3 shift(matrix[3]);
    const double hand = mirrors(matrix) ? -1 : 1;
    // The cofactors are the inverse transpose but for a factor, and exist even when the matrix flattens the mesh.
    const glm::dmat3 cofactors = hand * glm::dmat3(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                                                   glm::cross(linear[0], linear[1]));
    for (std::size_t i = first; i < std::min(end, geometry.positions.size()); ++i) {
        geometry.positions[i] = linear * Vec3(geometry.positions[i]) + shift;
    }
    for (std::size_t i = first; i < std::min(end, geometry.normals.size()); ++i) {
        geometry.normals[i] = unit_or(cofactors * Vec3(geometry.normals[i]), geometry.normals[i]);
    }
    for (std::size_t i = first; i < std::min(end, geometry.tangents.size()); ++i) {
        const Vec3 tangent(geometry.tangents[i]);
        geometry.tangents[i] = glm::vec4(unit_or(linear * tangent, tangent), geometry.tangents[i].w * hand);
    }
}

}  // namespace

void transform_vertices(Geometry& geometry, const Matrix& matrix, std::size_t first_vertex) {
    transform_range(geometry, matrix, first_vertex, SIZE_MAX);
}

void SkinBlend::add(std::size_t vertex, const Matrix& joint, double weight) {
    sums_.at(vertex) += joint * weight;
    weights_.at(vertex) += weight;
}

std::vector<Matrix> SkinBlend::matrices(const Matrix& unskinned) && {
    for (std::size_t i = 0; i < sums_.size(); ++i) {
        sums_[i] = weights_[i] > 0 ? sums_[i] / weights_[i] : unskinned;
    }
    return std::move(sums_);
}

void skin_geometry(Geometry& geometry, const std::vector<Matrix>& matrices) {
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        transform_range(geometry, matrices[i], i, i + 1);
    }
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        if (mirrors(matrices[geometry.indices[i]])) {
            std::swap(geometry.indices[i + 1], geometry.indices[i + 2]);
        }
    }
}

Matrix translation_by(const glm::dvec3& shift) {
    Matrix matrix(1);
    matrix[3] = {shift, 1};
    return matrix;
}

void transform_geometry(Geometry& geometry, const Matrix& matrix) {
    transform_vertices(geometry, matrix);
    if (mirrors(matrix)) {
        for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
            std::swap(geometry.indices[i + 1], geometry.indices[i + 2]);
        }
    }
}

}  // namespace splinecast
