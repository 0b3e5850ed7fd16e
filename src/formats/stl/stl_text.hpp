// Reading an STL file that is text. Assimp reads the binary kind, which holds only floats.
#pragma once

#include "formats/mesh_file/mesh_file.hpp"

namespace splinecast {

/// Whether the bytes are text. Binary files may start with "solid" too. Throws if a binary one is cut short.
[[nodiscard]] bool is_stl_text(std::string_view bytes, const std::string& file);

/// Each solid is an object. The facets' normals are left out, since they are often wrong.
[[nodiscard]] MeshParts read_stl_text(std::string bytes, const MeshReading& reading);

}  // namespace splinecast
