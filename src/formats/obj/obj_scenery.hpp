// Reading just the shape of an OBJ file, for a terrain or an obstacle.
#pragma once

#include "formats/mesh_file/mesh_file.hpp"

namespace splinecast {

struct Scenery {
    MeshFile mesh;

    /// For an OBJ file, which is one primitive: each object's first offset in the indices, and its name.
    std::vector<std::pair<std::size_t, std::string>> objects;
};

/// Reads only positions and faces. Faces share their vertices, so this takes far less time and memory than `read_obj`.
[[nodiscard]] Scenery read_obj_scenery(const MeshReading& reading);

}  // namespace splinecast
