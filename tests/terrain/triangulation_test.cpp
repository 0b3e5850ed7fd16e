// The constrained Delaunay triangulation, on lattices so coarse that rounding and coincidence are the rule.
#include "terrain/meshing/triangulation.hpp"

#include <set>

#include <gtest/gtest.h>

#include "support/property.hpp"

namespace splinecast {
namespace {

using LatticeEdges = std::set<std::pair<Triangulation::Vertex, Triangulation::Vertex>>;

/// Checks that the triangles tile the square exactly, and gives their edges.
LatticeEdges checked_edges(const Triangulation& mesh, int side) {
    const std::vector<LatticePoint>& points = mesh.points();
    LatticeEdges edges;
    std::int64_t area = 0;
    for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const auto [a, b, c] = mesh.corners(triangle);
        EXPECT_GT(twice_area(points[a], points[b], points[c]), 0);
        area += twice_area(points[a], points[b], points[c]);
        edges.insert({{a, b}, {b, c}, {c, a}});
    }
    EXPECT_EQ(area, std::int64_t{2} * side * side);
    for (const auto& [a, b] : edges) {
        const auto is_on_rim = [&, from = points[a], to = points[b]](int axis) {
            return from[axis] == to[axis] && from[axis] % side == 0;
        };
        EXPECT_TRUE(edges.contains({b, a}) || is_on_rim(0) || is_on_rim(1));
    }
    return edges;
}

std::vector<Triangulation::Vertex> add_any_points(Triangulation& mesh, int side, int count) {
    std::vector<Triangulation::Vertex> vertices(static_cast<std::size_t>(count));
    std::ranges::generate(vertices, [&] { return mesh.add({any_whole(0, side), any_whole(0, side)}); });
    return vertices;
}

TEST(Triangulation, AnyPointsAndCrossingEdgesTileTheSquare) {
    check_property(150, [] {
        const int side = any_flag() ? 8 : 1 << any_whole(4, 24);
        Triangulation mesh({0, 0}, {side, side});
        const std::vector<Triangulation::Vertex> vertices = add_any_points(mesh, side, 40);
        for (std::size_t i = 0; i < vertices.size(); i += 2) {
            mesh.force_edge(vertices[i], vertices[i + 1]);
        }
        for (std::size_t triangle = 0; triangle < 20 && triangle < mesh.triangle_count(); ++triangle) {
            const auto [a, b, c] = mesh.corners(triangle);
            mesh.add_in(triangle, (mesh.points()[a] + mesh.points()[b]) / 2);
        }
        checked_edges(mesh, side);
    });
}

TEST(Triangulation, AForcedEdgeIsThere) {
    check_property(100, [] {
        const int side = 1 << 20;
        Triangulation mesh({0, 0}, {side, side});
        const Triangulation::Vertex from = mesh.add({3, 5});
        const Triangulation::Vertex to = mesh.add({side - 11, side - 8});
        add_any_points(mesh, side, 60);
        mesh.force_edge(from, to);
        EXPECT_TRUE(checked_edges(mesh, side).contains({from, to}));
    });
}

}  // namespace
}  // namespace splinecast
