// Reading the triangles of an OBJ file.
#pragma once

#include "formats/mesh_file/mesh_file.hpp"

namespace splinecast {

/// Gives a primitive for each sequence of faces with one material, and a vertex for each corner. Throws, with the line
/// number, on a bad number or index.
[[nodiscard]] MeshParts read_obj(std::string bytes, const MeshReading& reading);

}  // namespace splinecast
