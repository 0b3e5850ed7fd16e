// Reading the triangles of a glTF or GLB file.
#pragma once

#include "formats/mesh_file/mesh_file.hpp"

namespace splinecast {

[[nodiscard]] MeshParts read_gltf(const std::string& bytes, const MeshReading& reading);

}  // namespace splinecast
