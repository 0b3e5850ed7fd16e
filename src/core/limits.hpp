// The sizes past which a job is refused. docs/conventions.md lists them for users.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace splinecast {

namespace limits {
constexpr std::size_t file_bytes = std::size_t{1} << 30U;
constexpr std::size_t path_points = 5'000'000;
constexpr std::size_t copied_property_bytes = std::size_t{1} << 27U;  // For the further parts of a file's features.
constexpr std::size_t nesting = 100;
constexpr double coordinate = 1e9;
constexpr std::size_t pieces = 10'000'000;  // Instances, tiles or sampled rows.
constexpr std::size_t base_mesh_triangles = 20'000'000;
constexpr std::size_t terrain_triangles = 50'000'000;  // A terrain layer is held in memory.
constexpr std::size_t terrain_pixels = std::size_t{1} << 27U;
constexpr double carved_length = 2e6;             // Metres, of all the paths that carve one ground.
constexpr std::size_t road_overlaps = 2'000'000;  // Pairs of short stretches, among the paths of a network.
constexpr std::size_t face_corners = 32'767;
constexpr std::size_t base_mesh_copies = 1'000'000;  // Copies of meshes that a file's nodes and instances draw.
constexpr double least_tolerance = 1e-6;  // Metres. A few metres from the origin, a float's steps are as large.
constexpr std::size_t image_bytes = std::size_t{1} << 28U;  // The size of an image once it is decoded.
constexpr std::size_t picture_pixels = std::size_t{1} << 25U;
constexpr std::size_t picture_triangles = 10'000'000;  // Triangles held in memory: instances share theirs.
constexpr std::size_t picture_instances = 1'000'000;
constexpr std::size_t detail_levels = 7;  // Besides the model itself, which makes the eight that Unity takes.
constexpr std::size_t simplified_triangles = 60'000'000;  // In a layer, for all its levels. The results are held.
constexpr std::size_t chunks = 100'000;                   // Chunks in one layer.
constexpr std::size_t expression_bytes = 2000;            // A rule or a pattern.
constexpr std::size_t expression_nesting = 32;
constexpr std::size_t pattern_pieces = 10'000;  // With its counts written out, as they are for every run.
constexpr std::size_t cars = 1000;
constexpr std::size_t envelope_cells = 1'000'000;
constexpr std::uint64_t glb_bytes = 0xFFFF'FFFF;
}  // namespace limits

/// Throws if `count` is past the limit on pieces. The count is a double so that it can be tested before it overflows.
void check_piece_count(double count, std::string_view what, std::string_view cure);

/// Throws unless every value is finite. The command line and scenes cannot give any other, but a program can.
void check_finite(std::string_view what, std::initializer_list<double> values);

/// Throws if the value is NaN. It is for the options where infinity has a meaning.
void check_number(std::string_view what, double value);

void check_tolerance(double tolerance);
void check_snap(double snap);

/// Throws if `count` is past `most`.
void check_triangle_count(double count, std::uint64_t most);

}  // namespace splinecast
