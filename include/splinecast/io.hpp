// Reading paths and meshes, and writing models. Every function throws Error on a bad file or a failed write.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "splinecast/diagnostics.hpp"
#include "splinecast/generate.hpp"
#include "splinecast/mesh.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

struct ReadPathOptions {
    std::string format;     ///< An extension without its dot, such as `csv`. Empty: the file's own.
    UpAxis up = UpAxis::y;  ///< The up axis of the file's 3D points.
    std::string columns;    ///< Names for a table's columns, such as `x,y,_,width`. Empty: its header.
    PathOptions path;
    std::string select;  ///< One of the file's paths, by its name or its index from 0, or `all`. Empty: the longest.
    std::optional<glm::dvec2> geo_origin;  ///< The longitude and latitude of the origin. Empty: the file's first point.
};

/// Reads JSON, a table, SVG, GeoJSON, GPX, OBJ lines or a Godot curve. The file `-` is standard input.
[[nodiscard]] std::vector<Path> read_paths(const std::filesystem::path& file, const ReadPathOptions& options,
                                           Diagnostics& diagnostics);

/// The same, where just one path may be selected.
[[nodiscard]] Path read_path(const std::filesystem::path& file, const ReadPathOptions& options,
                             Diagnostics& diagnostics);

/// Reads glTF, GLB, OBJ, FBX, DAE, STL or PLY.
[[nodiscard]] Mesh read_mesh(const std::filesystem::path& file, const MeshOptions& options, Diagnostics& diagnostics);

/// A heightmap's outer pixels have their centres on its edges, and its top row is at -Z.
struct TerrainOptions {
    glm::dvec3 size{};              ///< Of a heightmap. White is `size.y` above black.
    glm::dvec3 origin{};            ///< A heightmap's middle in plan, and the height of black.
    std::filesystem::path project;  ///< As in MeshOptions.
};

/// Reads a mesh, or an 8- or 16-bit PNG whose values are heights.
[[nodiscard]] Terrain read_terrain(const std::filesystem::path& file, const TerrainOptions& options,
                                   Diagnostics& diagnostics);

/// Reads a mesh's triangles, where they are in its file.
[[nodiscard]] Obstacle read_obstacle(const std::filesystem::path& file, Diagnostics& diagnostics);

struct PaintOptions {
    glm::dvec3 color{1};            ///< sRGB, each from 0 to 1. It tints the texture.
    std::filesystem::path texture;  ///< An image. Empty: none.
    bool double_sided = false;      ///< For a profile that is not closed.
};

[[nodiscard]] Paint read_paint(const PaintOptions& options, Diagnostics& diagnostics);

enum class View {
    iso,  ///< All of the model, from above and aside.
    top,  ///< All of it from straight above, with -Z at the top.
    at,   ///< Along the first layer's path.
};

struct PictureOptions {
    static constexpr glm::uvec2 default_size{1280, 720};

    View view = View::iso;
    double distance = 0;  ///< On the path, for `View::at`.
    glm::uvec2 size = default_size;
};

/// Writes `.glb`, `.gltf` or `.obj`, a picture as `.png`, or transforms as `.json` or `.csv`. Old files are replaced
/// only once all the new ones are complete. It runs on oneTBB's threads, and the bytes do not depend on how many there
/// are.
void write_model(const std::vector<Layer>& layers, const std::filesystem::path& file, const Diagnostics& diagnostics,
                 const PictureOptions& picture = {});

}  // namespace splinecast
