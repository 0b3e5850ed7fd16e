// Terrains and obstacles. Only where their triangles are matters, so nothing is tidied and no material is kept.
#pragma once

#include "platform/inputs.hpp"
#include "splinecast/io.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

/// Like `read_terrain`, but reads through `inputs`.
[[nodiscard]] Terrain load_terrain(const std::filesystem::path& file, const TerrainOptions& options, Inputs& inputs);

/// A terrain from heights in memory. `name` is what messages call it.
[[nodiscard]] Terrain heightmap_terrain(Heightmap map, const TerrainOptions& options, const std::string& name);

/// Throws unless a heightmap's size has some width and depth, and a height that is not negative.
void check_heightmap_size(const Vec3& size, const std::string& name);

}  // namespace splinecast
