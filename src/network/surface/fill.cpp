#include "network/surface/fill.hpp"

#include "terrain/meshing/triangulation.hpp"

namespace splinecast {

void PlanMesh::add_loop(const Polygon& loop) {
    const auto first = static_cast<std::uint32_t>(places.size());
    const auto count = static_cast<std::uint32_t>(loop.size());
    places.insert(places.end(), loop.begin(), loop.end());
    for (std::uint32_t i = 0; i < count; ++i) {
        border.push_back({first + i, first + (i + 1) % count});
    }
}

void PlanMesh::fill() {
    constexpr int reach = 1 << 24;
    constexpr double finest_step = 1e-5;
    const Rectangle bounds = bounds_of(places);
    const double step = std::max(finest_step, std::max(bounds.size().x, bounds.size().y) / reach);
    const LatticePoint corner(glm::ceil(bounds.size() / step) + 1.0);
    Triangulation mesh(-corner, corner);
    std::vector<Triangulation::Vertex> vertices;
    std::vector<std::uint32_t> owners(mesh.points().size());  // The place that each vertex stands for.
    for (std::uint32_t i = 0; i < places.size(); ++i) {
        vertices.push_back(mesh.add(LatticePoint(glm::round((places[i] - bounds.centre()) / step))));
        owners.resize(mesh.points().size(), i);
    }
    for (const std::vector<Edge>* list : {&border, &creases}) {
        for (const auto& [from, to] : *list) {
            mesh.force_edge(vertices[from], vertices[to]);
        }
    }
    while (owners.size() < mesh.points().size()) {
        places.push_back(bounds.centre() + Vec2(mesh.points()[owners.size()]) * step);
        owners.push_back(static_cast<std::uint32_t>(places.size() - 1));
    }
    triangles.clear();
    for (const std::vector<std::size_t>& region : mesh.regions()) {
        const auto point = [&](std::size_t triangle, std::size_t i) {
            return mesh.points()[mesh.corners(triangle).at(i)];
        };
        const std::size_t largest = std::ranges::max(
            region, {}, [&](std::size_t own) { return twice_area(point(own, 0), point(own, 1), point(own, 2)); });
        const Vec2 probe = Vec2(point(largest, 0) + point(largest, 1) + point(largest, 2)) / 3.0;
        int winding = 0;
        for (const auto& [from, to] : border) {
            winding += winding_of(mesh.points()[vertices[from]], mesh.points()[vertices[to]], probe);
        }
        for (std::size_t i = 0; winding > 0 && i < region.size(); ++i) {
            const auto [a, b, c] = mesh.corners(region[i]);
            triangles.push_back({owners[a], owners[b], owners[c]});
        }
    }
}

}  // namespace splinecast
