// Chooses the reader for a terrain, and places what it gives.
#pragma once

#include "generate/land/ground_skin.hpp"
#include "platform/inputs.hpp"
#include "splinecast/arrays.hpp"
#include "splinecast/io.hpp"
#include "terrain/height_grid.hpp"

namespace splinecast {

enum class TerrainKind {
    mesh,
    heightmap,  // The options give its size and its place.
    map,        // The file says where it lies.
};

/// A file of an unknown format counts as a mesh.
[[nodiscard]] TerrainKind terrain_kind_of(const std::filesystem::path& file);

/// Like `read_terrain`, but reads through `inputs`.
[[nodiscard]] Terrain load_terrain(const std::filesystem::path& file, const TerrainOptions& options, Inputs& inputs);

/// A terrain from values in memory, as a PNG gives them. `name` is what messages call it.
[[nodiscard]] Terrain heightmap_terrain(Raster raster, const TerrainOptions& options, const std::string& name);

/// Throws unless a heightmap's size has some width and depth, and a height that is not negative.
void check_heightmap_size(const Vec3& size, const std::string& name);

/// The look of a mesh terrain, which `load_terrain` leaves out to save time.
[[nodiscard]] GroundSkin load_ground_skin(const std::filesystem::path& file, const TerrainOptions& options,
                                          Inputs& inputs);

}  // namespace splinecast
