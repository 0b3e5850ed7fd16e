// Moving geometry by a matrix, so that normals stay true and faces stay outward.
#pragma once

#include <glm/mat4x4.hpp>

#include "mesh/primitive.hpp"

namespace splinecast {

using Matrix = glm::dmat4;

/// Moves the vertices from `first_vertex` on. If the matrix mirrors, the caller must reverse their triangles.
void transform_vertices(Geometry& geometry, const Matrix& matrix, std::size_t first_vertex = 0);

/// Blends the matrices of a skin's joints for each vertex, by weights that need not add up to 1.
class SkinBlend {
public:
    explicit SkinBlend(std::size_t vertices) : sums_(vertices, Matrix(0)), weights_(vertices) {}

    void add(std::size_t vertex, const Matrix& joint, double weight);

    /// A vertex with no weight gets `unskinned`.
    [[nodiscard]] std::vector<Matrix> matrices(const Matrix& unskinned) &&;

private:
    std::vector<Matrix> sums_;
    std::vector<double> weights_;
};

/// Moves each vertex by a matrix of its own, as a skin's joints do, and reverses the triangles that are mirrored.
void skin_geometry(Geometry& geometry, const std::vector<Matrix>& matrices);

[[nodiscard]] Matrix translation_by(const glm::dvec3& shift);

/// Moves every vertex, and reverses the triangles if the matrix mirrors.
void transform_geometry(Geometry& geometry, const Matrix& matrix);

}  // namespace splinecast
