#include "network/surface/fill.hpp"

#include "terrain/meshing/triangulation.hpp"

namespace splinecast {
namespace {

/// The border's edges round a region say which side it is on. If they disagree, or there are none, its winding number
/// does. `border` is sorted.
bool is_inside(const Triangulation& mesh, const std::vector<std::size_t>& region,
               const std::vector<PlanMesh::Edge>& border) {
    bool has_inner_edge = false;
    bool has_outer_edge = false;
    for (const std::size_t triangle : region) {
        const Triangulation::Corners corners = mesh.corners(triangle);
        for (std::size_t i = 0, last = 2; i < 3; last = i++) {
            has_inner_edge =
                has_inner_edge || std::ranges::binary_search(border, PlanMesh::Edge{corners.at(last), corners.at(i)});
            has_outer_edge =
                has_outer_edge || std::ranges::binary_search(border, PlanMesh::Edge{corners.at(i), corners.at(last)});
        }
    }
    if (has_inner_edge != has_outer_edge) {
        return has_inner_edge;
    }
    const auto point = [&](std::size_t triangle, std::size_t i) { return mesh.points()[mesh.corners(triangle).at(i)]; };
    const std::size_t largest = std::ranges::max(
        region, {}, [&](std::size_t own) { return twice_area(point(own, 0), point(own, 1), point(own, 2)); });
    const Vec2 probe = Vec2(point(largest, 0) + point(largest, 1) + point(largest, 2)) / 3.0;
    int winding = 0;
    for (const auto& [from, to] : border) {
        winding += winding_of(mesh.points()[from], mesh.points()[to], probe);
    }
    return winding > 0;
}

}  // namespace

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
    triangles.clear();
    if (places.empty()) {
        return;  // Roads with no area in plan leave no outline, and so no bounds for the lattice.
    }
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
    std::vector<Edge> forced(border.size());
    std::ranges::transform(border, forced.begin(), [&](const Edge& edge) {
        return Edge{vertices[edge[0]], vertices[edge[1]]};
    });
    std::ranges::sort(forced);
    for (const std::vector<std::size_t>& region : mesh.regions()) {
        if (is_inside(mesh, region, forced)) {
            for (const std::size_t triangle : region) {
                const auto [a, b, c] = mesh.corners(triangle);
                triangles.push_back({owners[a], owners[b], owners[c]});
            }
        }
    }
}

}  // namespace splinecast
