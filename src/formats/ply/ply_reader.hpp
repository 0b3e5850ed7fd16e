// Reading the triangles of a PLY file.
#pragma once

#include "formats/mesh_file/mesh_file.hpp"

namespace splinecast {

/// Reads faces and strips, with normals, and with colours and UVs on vertices or on faces. Gives a primitive for each
/// texture.
[[nodiscard]] MeshParts read_ply(std::string bytes, const MeshReading& reading);

}  // namespace splinecast
