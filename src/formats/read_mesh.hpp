// Chooses the reader for a mesh file.
#pragma once

#include "formats/mesh_file/mesh_file.hpp"
#include "mesh/mesh_data.hpp"
#include "splinecast/mesh.hpp"

namespace splinecast {

/// Every triangle of the objects that are used. The extension names the format.
[[nodiscard]] MeshFile read_mesh_file(const MeshReading& reading);

/// Like `read_mesh`, but reads through `inputs`.
[[nodiscard]] MeshData load_mesh(const std::filesystem::path& file, const MeshOptions& options, Inputs& inputs);

}  // namespace splinecast
