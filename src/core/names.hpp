// The words for each enumeration, in its order, as files and the command line spell them.
#pragma once

#include <array>
#include <string_view>

namespace splinecast::names {

constexpr auto warning_kinds =
    std::to_array<std::string_view>({"fold", "stretch", "uneven", "terrain", "clash", "select", "sideways", "missing",
                                     "doubt", "seam", "grade", "stall", "junction"});
constexpr auto interpolations = std::to_array<std::string_view>({"smooth", "linear", "bezier", "bspline"});
constexpr auto piece_types =
    std::to_array<std::string_view>({"straight", "turn", "slope", "s-bend", "loop", "corkscrew"});
constexpr auto frame_modes = std::to_array<std::string_view>({"level", "minimal", "road"});
constexpr auto up_axes = std::to_array<std::string_view>({"y", "z"});
constexpr auto axes = std::to_array<std::string_view>({"z", "-z", "x", "-x"});
constexpr auto fits = std::to_array<std::string_view>({"stretch", "cut", "whole"});
constexpr auto instancings = std::to_array<std::string_view>({"nodes", "gpu", "merge"});
constexpr auto parts = std::to_array<std::string_view>({"post", "panel", "prop", "foot"});
constexpr auto sides = std::to_array<std::string_view>({"none", "left", "right", "both"});
constexpr auto picks = std::to_array<std::string_view>({"cycle", "random"});
constexpr auto facings = std::to_array<std::string_view>({"path", "along"});
constexpr auto slopes = std::to_array<std::string_view>({"tilt", "rake", "step"});
constexpr auto output_formats = std::to_array<std::string_view>({"glb", "gltf", "obj", "png", "json", "csv"});
constexpr auto path_outputs = std::to_array<std::string_view>({"json", "svg", "csv", "obj"});
constexpr auto colliders = std::to_array<std::string_view>({"none", "godot", "plain"});
constexpr auto compressions = std::to_array<std::string_view>({"none", "quantize", "meshopt"});
constexpr auto aimings = std::to_array<std::string_view>({"quaternion", "points"});
constexpr auto drapes = std::to_array<std::string_view>({"path", "line", "vertices", "none"});
constexpr auto terrain_encodings = std::to_array<std::string_view>({"grey", "mapbox", "terrarium"});

template <typename Enum, std::size_t Count>
constexpr std::string_view of(const std::array<std::string_view, Count>& words, Enum value) {
    return words.at(static_cast<std::size_t>(value));
}

}  // namespace splinecast::names
