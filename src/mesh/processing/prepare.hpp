// From the triangles in a file to a mesh that is ready to be laid along a path.
#pragma once

#include <string>
#include <vector>

#include "mesh/mesh_data.hpp"
#include "splinecast/mesh.hpp"

namespace splinecast {

/// `primitives` have their node transforms applied, and indices within range. They may lack normals. Their positions
/// are relative to `origin`.
[[nodiscard]] MeshData prepare_mesh(std::vector<Primitive> primitives, const MeshOptions& options,
                                    const std::string& file, const Vec3& origin = Vec3(0));

/// The primitives' bounds. Throws if there are no triangles, or a vertex is past the limit.
Box checked_bounds(const std::vector<Primitive>& primitives, const std::string& file);

/// Throws if `count` is past the limit on a mesh's triangles, so a reader can stop before it has stored them.
void check_base_triangle_count(double count, const std::string& file);

}  // namespace splinecast
