// Reading just the shape of an OBJ file, for a terrain or an obstacle.
#pragma once

#include "core/geometry.hpp"
#include "mesh/primitive.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// Triangles whose positions are relative to `origin`.
struct Scenery {
    std::vector<Primitive> primitives;
    Vec3 origin{};

    /// For a plain OBJ file, which is one primitive: each object's first offset in the indices, and its name.
    std::vector<std::pair<std::size_t, std::string>> objects;
};

/// Reads only positions and faces. Faces share their vertices, so this takes far less time and memory than `read_obj`,
/// and a survey far from the origin keeps its precision. Gives nothing if a face is concave or comes before its
/// vertices.
[[nodiscard]] std::optional<Scenery> read_plain_obj(const std::filesystem::path& file, Inputs& inputs);

}  // namespace splinecast
