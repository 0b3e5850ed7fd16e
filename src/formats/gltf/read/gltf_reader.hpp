// Reading the triangles of a glTF or GLB file.
#pragma once

#include "formats/mesh_file/mesh_file.hpp"

namespace splinecast {

[[nodiscard]] MeshFile read_gltf(const MeshReading& reading);

}  // namespace splinecast
