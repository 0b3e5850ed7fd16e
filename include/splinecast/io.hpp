// Reading paths and meshes, and writing models.
//
// Every reader adds the files that it opens to the diagnostics, with its guesses and warnings. It throws Error, naming
// the file and any line or key, if a file is missing, damaged, of an unknown format or past a limit.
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
    std::string columns;  ///< Names for a table's columns, such as `x,y,_,width`. Empty: the table's header names them.
    PathOptions path;
    std::string select;  ///< One of the file's paths, by its name or its index from 0, or `all`. Empty: the longest.
    std::optional<glm::dvec2> geo_origin;  ///< The longitude and latitude of the origin. Empty: the file's first point.

    /// These two say that `up` and `path.scale` were chosen, even if they hold their defaults. A file's own hints of an
    /// up axis or a unit then give way, and raise no doubt.
    bool up_is_given = false;
    bool scale_is_given = false;

    /// Each is "KEY", "KEY=V,V" or "KEY!=V,V". All the paths whose properties pass every one are selected.
    std::vector<std::string> filters;
    std::string width_from;  ///< The property that gives each path's width, or `tags` for OpenStreetMap's.
    bool join = false;       ///< Paths that meet end to end, with no third there, become one. It selects all.
    double snap = default_snap;
};

/// Needs JSON, a table, SVG, DXF, GeoJSON, KML, GPX, OpenStreetMap, OBJ lines or a Godot curve; the file `-` is
/// standard input. Gives the selected paths, at least one, in metres with +Y up. Also throws if the file has no path or
/// none that `select` names, an option is invalid, or a selected path is one that `Path`'s constructor refuses.
[[nodiscard]] std::vector<Path> read_paths(const std::filesystem::path& file, const ReadPathOptions& options,
                                           Diagnostics& diagnostics);

/// As `read_paths`, but gives one path, and throws if several are selected.
[[nodiscard]] Path read_path(const std::filesystem::path& file, const ReadPathOptions& options,
                             Diagnostics& diagnostics);

/// Needs glTF, GLB, OBJ, FBX, DAE, STL or PLY, by its extension. Gives all that the file shows, with its materials,
/// turned and placed as the options say. A missing texture is a warning. Also throws if there are no triangles, or the
/// options are invalid. For FBX, DAE, binary STL and Draco it briefly runs a child process, so that a file that crashes
/// their reader is only an Error.
[[nodiscard]] Mesh read_mesh(const std::filesystem::path& file, const MeshOptions& options, Diagnostics& diagnostics);

/// How a PNG's colours give heights.
enum class TerrainEncoding {
    grey,       ///< From black at 0 to white at the Y of its size.
    mapbox,     ///< Mapbox's Terrain-RGB, in metres.
    terrarium,  ///< Mapzen's Terrarium, in metres.
};

/// A heightmap is a PNG or an `.r16`. Its outer pixels have their centres on its edges, and its top row is at -Z.
struct TerrainOptions {
    glm::dvec3 size{};              ///< A heightmap's size in metres. White is `size.y` above black.
    glm::dvec3 origin{};            ///< A heightmap's middle in plan, and the height of black.
    std::filesystem::path project;  ///< As in MeshOptions.

    UpAxis up = UpAxis::y;  ///< A mesh's up axis.
    TerrainEncoding encoding = TerrainEncoding::grey;

    /// The longitude and latitude of the origin, as in ReadPathOptions. A map in degrees or in UTM is placed about it.
    /// Empty: one in degrees is placed about its own middle, and any other lies at its own coordinates.
    std::optional<glm::dvec2> geo_origin;
};

/// Needs a mesh, a heightmap, or a map as GeoTIFF, ESRI `.asc` or SRTM `.hgt`. Gives the ground: of a mesh, its highest
/// surface at each place. Also throws if a mesh has no triangles, a map cannot be placed about the origin, or for a
/// heightmap `size.x` or `size.z` is not above 0 or `size.y` is negative.
[[nodiscard]] Terrain read_terrain(const std::filesystem::path& file, const TerrainOptions& options,
                                   Diagnostics& diagnostics);

/// Needs a mesh, as `read_mesh` does. Gives its triangles where they are in the file, for `check_clearance`. Also
/// throws if there are no triangles.
[[nodiscard]] Obstacle read_obstacle(const std::filesystem::path& file, Diagnostics& diagnostics);

struct PaintOptions {
    glm::dvec3 color{1};            ///< sRGB, each from 0 to 1. It tints the texture.
    std::filesystem::path texture;  ///< An image file. Empty: no texture.
    bool double_sided = false;      ///< Draw both sides of each face, as an open profile needs.
};

/// Needs an image file, if the options name a texture. Gives a matt material for `extrude`. Throws only if the texture
/// cannot be read, or is not an image.
[[nodiscard]] Paint read_paint(const PaintOptions& options, Diagnostics& diagnostics);

enum class View {
    iso,   ///< The whole model, in an isometric view from above.
    top,   ///< The whole model from straight above, with -Z at the top.
    at,    ///< In perspective, looking along the first layer's path.
    from,  ///< In perspective, from an eye to a target.
    near,  ///< In perspective, a close view of a place on the first layer's path, from above and aside.
};

struct PictureOptions {
    static constexpr glm::uvec2 default_size{1280, 720};

    View view = View::iso;
    double distance = 0;  ///< The place for `View::at` and `View::near`, in metres along the path.
    glm::uvec2 size = default_size;
    std::string named_distance;  ///< In place of `distance`, a Distance that names a point or a track piece.
    glm::dvec3 eye{};            ///< For `View::from`.
    glm::dvec3 target{};
    bool annotate = false;  ///< Draw the paths, their points' numbers, distances, and the diagnostics' warnings.
};

/// Needs layers that the format can hold. Writes `.glb`, `.gltf` or `.obj`, a picture as `.png`, transforms as `.json`
/// or `.csv`, or one animation's frames as `.csv`, with any side files, and makes missing folders. The bytes do not
/// depend on the number of threads. Throws Error if the extension is unknown, there is nothing of that kind to write,
/// the format cannot hold the layers, a limit is passed, the view is not on the path, the file is one that the
/// diagnostics list as read, or a write fails. The old files are then as they were.
void write_model(const std::vector<Layer>& layers, const std::filesystem::path& file, const Diagnostics& diagnostics,
                 const PictureOptions& picture = {});

}  // namespace splinecast
