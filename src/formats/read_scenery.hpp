// Obstacles, and the shapes of mesh terrains. Only where their triangles are matters, so nothing is tidied.
#pragma once

#include "formats/obj/obj_scenery.hpp"

namespace splinecast {

/// `project` is as in MeshOptions. Throws if there are no triangles.
[[nodiscard]] Scenery read_scenery(const std::filesystem::path& file, const std::filesystem::path& project,
                                   Inputs& inputs);

}  // namespace splinecast
