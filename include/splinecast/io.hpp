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

struct PaintOptions {
    glm::dvec3 color{1};            ///< sRGB, each from 0 to 1. It tints the texture.
    std::filesystem::path texture;  ///< An image. Empty: none.
    bool double_sided = false;      ///< For a profile that is not closed.
};

[[nodiscard]] Paint read_paint(const PaintOptions& options, Diagnostics& diagnostics);

/// Writes `.glb`, `.gltf` or `.obj`, or transforms as `.json` or `.csv`. Old files are replaced only once all the new
/// ones are complete. It runs on oneTBB's threads, and the bytes do not depend on how many there are.
void write_model(const std::vector<Layer>& layers, const std::filesystem::path& file, const Diagnostics& diagnostics);

}  // namespace splinecast
