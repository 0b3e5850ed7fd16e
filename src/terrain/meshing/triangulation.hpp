// A constrained Delaunay triangulation of a rectangle, on a lattice of whole numbers.
//
// Orientation tests on the lattice are exact, so no triangle is ever flat or turned over. Points are added with
// Lawson's flips, and edges are forced with Sloan's (1993).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/plan.hpp"

namespace splinecast {

/// Coordinates lie within ±2^25, so that products of their differences are exact.
using LatticePoint = glm::ivec2;

/// Twice the area of the triangle, which is positive if its corners run anticlockwise.
inline std::int64_t twice_area(const LatticePoint& a, const LatticePoint& b, const LatticePoint& c) {
    return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

class Triangulation {
public:
    using Vertex = std::uint32_t;
    using Corners = std::array<Vertex, 3>;

    /// The rectangle's corners are the first four vertices.
    Triangulation(const LatticePoint& low, const LatticePoint& high);

    [[nodiscard]] const std::vector<LatticePoint>& points() const { return points_; }
    [[nodiscard]] std::size_t triangle_count() const { return starts_.size() / 3; }

    /// Corners run anticlockwise.
    [[nodiscard]] Corners corners(std::size_t triangle) const {
        return {starts_[3 * triangle], starts_[3 * triangle + 1], starts_[3 * triangle + 2]};
    }

    /// Adds a point of the rectangle, or gives the vertex that is already there. Call it before any `force_edge`.
    Vertex add(const LatticePoint& point);

    /// Makes the segment a chain of edges that are never flipped. Where it crosses another such edge both get a vertex,
    /// and in the rare case that rounding leaves no room for one, the rest of the segment is left out.
    void force_edge(Vertex from, Vertex to);

    /// Adds a point that lies in this triangle, or within rounding of one of its edges, which is then bent through it.
    /// Gives false, and changes nothing, if that would divide the rectangle's own edge or turn a triangle over.
    bool add_in(std::size_t triangle, const LatticePoint& point);

    /// Makes `triangles` those that meet at the vertex.
    void gather_fan(Vertex vertex, std::vector<std::size_t>& triangles) const;

    /// The triangles, in groups that the forced edges part from each other.
    [[nodiscard]] std::vector<std::vector<std::size_t>> regions() const;

private:
    /// A half-edge. Those of triangle t are 3t, 3t + 1 and 3t + 2.
    using Edge = std::uint32_t;
    static constexpr Edge no_edge = UINT32_MAX;

    struct Side {
        Edge twin = no_edge;
        bool is_forced = false;
    };

    using VertexPair = std::array<Vertex, 2>;

    [[nodiscard]] static Edge next(Edge edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    [[nodiscard]] static Edge previous(Edge edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
    [[nodiscard]] const LatticePoint& start_of(Edge edge) const { return points_[starts_[edge]]; }
    [[nodiscard]] std::int64_t side_of(Edge edge, const LatticePoint& point) const {
        return twice_area(start_of(edge), start_of(next(edge)), point);
    }

    /// The first edge out of the vertex that passes the test, or `no_edge`.
    template <typename Test>
    [[nodiscard]] Edge find_out_of(Vertex vertex, const Test& test) const;
    [[nodiscard]] Edge edge_between(const VertexPair& ends) const;
    [[nodiscard]] Edge locate(const LatticePoint& point) const;

    Edge new_triangle();
    void lay(Edge first, const Corners& corners, const std::array<Side, 3>& sides);
    void split_triangle(Edge first, const LatticePoint& point);
    bool split_edge(Edge edge, const LatticePoint& point);
    void flip(Edge edge);
    [[nodiscard]] bool can_flip(Edge edge) const;
    [[nodiscard]] bool should_flip(Edge edge) const;
    void restore_delaunay(std::initializer_list<Edge> edges);

    void force_edge(Vertex from, Vertex to, int crossings_left);
    [[nodiscard]] Vertex walk_toward(Vertex from, Vertex to, std::vector<Edge>& crossed) const;
    [[nodiscard]] Vertex vertex_at_crossing(Edge forced, Vertex from, Vertex to);
    void clear_way(const VertexPair& way, const std::vector<Edge>& crossed);

    std::vector<LatticePoint> points_;
    std::vector<Edge> edge_out_;  // For each vertex, an edge that starts there.
    std::vector<Vertex> starts_;  // For each edge, its first vertex.
    std::vector<Side> sides_;
    std::vector<Edge> suspects_;  // Scratch memory for `restore_delaunay`.
};

}  // namespace splinecast
