// Reading the triangles of FBX, DAE and binary STL files.
#pragma once

#include "formats/mesh_file/mesh_file.hpp"

namespace splinecast {

[[nodiscard]] MeshParts read_with_assimp(std::string bytes, const MeshReading& reading);

}  // namespace splinecast
