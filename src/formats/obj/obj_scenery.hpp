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

    /// In a plain OBJ file, which is one primitive: where among its indices each named object starts.
    std::vector<std::pair<std::size_t, std::string>> objects;
};

/// Faces share their vertices, so it takes far less time and memory than `read_obj`, and a survey far from the origin
/// keeps its digits. It gives up, with nothing, at a face that is concave or comes before its vertices.
[[nodiscard]] std::optional<Scenery> read_plain_obj(const std::filesystem::path& file, Inputs& inputs);

}  // namespace splinecast
