// Triangles of one material, laid out as glTF stores them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "core/geometry.hpp"
#include "mesh/material.hpp"

namespace splinecast {

using Index = std::uint32_t;

/// A vertex attribute that bending leaves alone: a UV set or a colour.
struct Attribute {
    std::string name;  // As in glTF: TEXCOORD_0, COLOR_0.
    std::size_t width = 0;
};

/// What a primitive's vertices hold, and what they look like.
struct Surface {
    std::shared_ptr<const Material> material;  // May be null.
    bool has_tangents = false;
    std::vector<Attribute> attributes;

    /// The number of floats per vertex, over all the attributes.
    [[nodiscard]] std::size_t attribute_width() const;

    /// Where the attribute starts among a vertex's floats. Nothing if there is none of that name.
    [[nodiscard]] std::optional<std::size_t> attribute_offset(const std::string& name) const;
};

struct Counts {
    std::size_t vertices = 0;
    std::size_t triangles = 0;

    Counts& operator+=(const Counts& more) {
        vertices += more.vertices;
        triangles += more.triangles;
        return *this;
    }
};

struct Geometry {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
    std::vector<float> attributes;  // Vertex by vertex, in the surface's order.
    std::vector<Index> indices;     // Three a triangle, anticlockwise from outside.

    [[nodiscard]] std::size_t triangle_count() const { return indices.size() / 3; }
    [[nodiscard]] std::size_t attribute_width() const {
        return positions.empty() ? 0 : attributes.size() / positions.size();
    }

    /// Empties the arrays, but keeps their memory for the next block.
    void clear();
};

struct Primitive {
    Surface surface;
    Geometry geometry;
    std::string node;               // The name of the node or object that held it in its file, if any.
    bool has_made_normals = false;  // Its file gave it none, so they were made from its faces.
};

[[nodiscard]] std::size_t count_triangles(const std::vector<Primitive>& primitives);

[[nodiscard]] Box bounds_of(std::span<const Geometry> parts);

/// The listed vertices in that order, with no triangles.
[[nodiscard]] Geometry gather_vertices(const Geometry& geometry, const std::vector<Index>& order);

/// Appends the vertices and triangles of `more` to `geometry`. Both have the same attributes.
void append_geometry(Geometry& geometry, const Geometry& more);

}  // namespace splinecast
