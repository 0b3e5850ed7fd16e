// The extensions of the files that can be read.
#pragma once

#include <array>
#include <string_view>

namespace splinecast {

constexpr auto path_formats = std::to_array<std::string_view>(
    {"json", "csv", "tsv", "txt", "svg", "geojson", "gpx", "obj", "tres", "tscn", "dxf", "kml", "osm"});
constexpr auto mesh_formats = std::to_array<std::string_view>({"gltf", "glb", "obj", "fbx", "dae", "stl", "ply"});
constexpr auto heightmap_formats = std::to_array<std::string_view>({"png", "r16"});
constexpr auto map_formats = std::to_array<std::string_view>({"tif", "tiff", "asc", "hgt"});

}  // namespace splinecast
