// The meshes that Assimp reads, as our own.
#pragma once

#include <map>

#include "formats/assimp/exact_numbers.hpp"

struct aiMesh;  // NOLINT(readability-identifier-naming): Assimp names it.
template <typename Real>
class aiMatrix4x4t;  // NOLINT(readability-identifier-naming): Assimp names it.

namespace splinecast {

[[nodiscard]] Matrix to_matrix(const aiMatrix4x4t<float>& m);

/// A mesh as triangles, with no material. Its positions are relative to `origin`.
struct ConvertedMesh {
    Primitive primitive;
    Vec3 origin{};
};

/// Faces are triangulated here, since Assimp gets concave ones wrong. `file` is named in errors.
[[nodiscard]] ConvertedMesh convert_mesh(const aiMesh& mesh, const ExactNumbers& numbers, const std::string& file);

/// The world matrix of each vertex of a skinned mesh, given those of the nodes by name. A vertex that no bone holds
/// gets `unskinned`.
[[nodiscard]] std::vector<Matrix> bone_matrices(const aiMesh& mesh, const std::map<std::string, Matrix>& nodes,
                                                const Matrix& unskinned);

}  // namespace splinecast
