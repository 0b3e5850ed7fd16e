// The readers of path files. Each takes decoded text, and gives every path in it, in the file's order.
#pragma once

#include "io/geo.hpp"
#include "io/json_place.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

struct ListedPath {
    PathDescription description;
    std::vector<std::string> aliases;  // Besides its name, what it may be selected by.
};

/// What a reader is given besides the text.
struct PathReading {
    std::filesystem::path file;
    std::string name;  // What messages call the file.
    const ReadPathOptions& options;
    GeoProjection& projection;
    Diagnostics& diagnostics;
};

[[nodiscard]] PathDescription read_table_path(std::string_view text, const PathReading& reading);
[[nodiscard]] std::vector<ListedPath> read_svg_paths(std::string_view text, const PathReading& reading);
[[nodiscard]] std::vector<ListedPath> read_gpx_paths(std::string_view text, const PathReading& reading);
[[nodiscard]] std::vector<ListedPath> read_geojson_paths(const JsonPlace& root, const PathReading& reading);
[[nodiscard]] std::vector<ListedPath> read_obj_paths(std::string text, const PathReading& reading);
[[nodiscard]] std::vector<ListedPath> read_godot_paths(std::string_view text, const PathReading& reading);

/// Whether a `.json` file is GeoJSON.
[[nodiscard]] bool is_geojson(const JsonPlace& root);

/// Whether OBJ text has lines and no faces, and so is a path rather than a mesh.
[[nodiscard]] bool has_only_lines(std::string text, const std::string& file);

}  // namespace splinecast
