// The data behind a Mesh handle.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "mesh/primitive.hpp"
#include "mesh/transform.hpp"

namespace splinecast {

struct MeshData {
    std::string file;   // Named in messages.
    std::string label;  // Named in lists of transforms: the file as it was given, before any folder was put in front.

    /// At least one. Each has triangles, unit normals, and no unused vertices.
    std::vector<Primitive> primitives;
    Box bounds;
    std::optional<Box> exact_bounds;   // For a file far from zero: the bounds before positions were rounded to floats.
    std::vector<std::string> objects;  // The names of its file's nodes and objects, whether or not they are used.

    /// The transform from the mesh as it is in its file to these primitives. It only turns by right angles, scales and
    /// shifts.
    Matrix from_file{1};

    /// The z range that repeats. The rest overhangs.
    double tile_start = 0;
    double tile_end = 0;

    /// The z that stands on the line when the mesh is a post.
    double post_z = 0;

    [[nodiscard]] double tile_length() const { return tile_end - tile_start; }
    [[nodiscard]] bool has_length() const;
    [[nodiscard]] std::size_t triangle_count() const;
    [[nodiscard]] std::size_t vertex_count() const;
    [[nodiscard]] std::size_t material_count() const;
};

/// Throws unless the mesh has some length along the path.
void check_has_length(const MeshData& mesh);

}  // namespace splinecast
