#include "generate/land/shading.hpp"

#include "core/parallel.hpp"

namespace splinecast {
namespace {

Relief relief_under(const Triangle& corners, const GroundGauge& gauge) {
    constexpr double steepest_ground = 10;
    constexpr double same_height = 1e-3;
    const CarvedGround& ground = gauge.ground();
    const bool is_upright = gauge.is_sliver(corners) && glm::length(Incline(corners).slope) > steepest_ground;
    if (!ground.works().touches(plan_bounds(corners))) {
        return is_upright ? Relief::cliff : Relief::natural;
    }
    const auto is_moved = [&](const Vec2& place, double height) {
        return std::abs(height - ground.original().height(place)) > gauge.tolerance() / 4;
    };
    if (is_upright) {
        return std::ranges::any_of(corners, [&](const Vec3& corner) { return is_moved(in_plan(corner), corner.y); })
                   ? Relief::wall
                   : Relief::cliff;
    }
    const Vec2 middle = in_plan(corners[0] + corners[1] + corners[2]) / 3.0;
    const double height = ground.height(middle);
    bool is_bed = false;
    for (const Ceiling& cut : ground.works().cuts) {
        cut.visit(middle, [&](const Triangle& bed) {
            is_bed = is_bed || std::abs(Incline(bed).at(middle) - height) < same_height;
        });
    }
    if (is_bed) {
        return Relief::bed;
    }
    return is_moved(middle, height) ? Relief::bank : Relief::natural;
}

}  // namespace

Shading::Shading(const GroundMesh& mesh) : mesh_(&mesh), reliefs_(mesh.patches.size()) {
    std::vector<std::vector<std::pair<LatticePoint, Sums>>> borders(mesh.patches.size());
    parallel_for(mesh.patches.size(), [&](std::size_t index) {
        const PatchMesh& patch = mesh.patches[index];
        for (std::size_t triangle = 0; triangle < patch.triangles.size(); ++triangle) {
            reliefs_[index].push_back(relief_under(mesh.corners_of(patch, triangle), mesh.gauge));
        }
        const std::vector<Sums> sums = sums_in(index);
        for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
            if (patch.is_on_border(patch.points[vertex])) {
                borders[index].emplace_back(patch.points[vertex], sums[vertex]);
            }
        }
    });
    for (const auto& border : borders) {
        for (const auto& [point, sums] : border) {
            Sums& shared = on_borders_.try_emplace({point.x, point.y}).first->second;
            std::ranges::transform(shared, sums, shared.begin(), std::plus());
        }
    }
}

std::vector<Shading::Sums> Shading::sums_in(std::size_t patch) const {
    const PatchMesh& own = mesh_->patches[patch];
    std::vector<Sums> sums(own.points.size());
    for (std::size_t triangle = 0; triangle < own.triangles.size(); ++triangle) {
        const glm::vec3 upward(-face_normal(mesh_->corners_of(own, triangle)));
        for (const Triangulation::Vertex vertex : own.triangles[triangle]) {
            sums[vertex].at(static_cast<std::size_t>(reliefs_[patch][triangle])) += upward;
        }
    }
    return sums;
}

std::vector<glm::vec3> Shading::corner_normals(std::size_t patch) const {
    const PatchMesh& own = mesh_->patches[patch];
    std::vector<Sums> sums = sums_in(patch);
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        if (const LatticePoint& point = own.points[vertex]; own.is_on_border(point)) {
            sums[vertex] = on_borders_.at({point.x, point.y});
        }
    }
    std::vector<glm::vec3> normals;
    normals.reserve(3 * own.triangles.size());
    for (std::size_t triangle = 0; triangle < own.triangles.size(); ++triangle) {
        for (const Triangulation::Vertex vertex : own.triangles[triangle]) {
            normals.emplace_back(unit_or(sums[vertex].at(static_cast<std::size_t>(reliefs_[patch][triangle])), y_axis));
        }
    }
    return normals;
}

}  // namespace splinecast
