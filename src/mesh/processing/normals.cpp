// Each face counts by its angle at the vertex, so the way a surface is triangulated does not tilt its normals:
// Thürmer and Wüthrich, "Computing vertex normals from polygonal facets", 1998.
#include "mesh/processing/normals.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "core/geometry.hpp"
#include "core/job.hpp"
#include "mesh/processing/weld.hpp"

namespace splinecast {
namespace {

/// Past this many faces at one point, as at the tip of a fine cone, each is compared only with those listed near it.
/// Comparing all with all would take quadratic time.
constexpr std::size_t most_neighbours = 256;

struct Corner {
    Vec3 face_normal;
    double angle;
};

bool is_usable(const glm::vec3& normal) {
    return unit_or(normal, Vec3(0)) != Vec3(0);
}

Corner measure_corner(const Geometry& geometry, std::size_t corner) {
    const auto at = [&](std::size_t turn) {
        return Vec3(geometry.positions[geometry.indices[corner - corner % 3 + (corner + turn) % 3]]);
    };
    const Vec3 first = at(1) - at(0);
    const Vec3 second = at(2) - at(0);
    return {unit_or(glm::cross(first, second), Vec3(0)), angle_between(first, second)};
}

Vec3 smoothed_normal(const std::vector<Corner>& fan, std::size_t own) {
    constexpr double rounding = 1e-5;  // The faces of a twelve-sided prism meet at just the crease angle.
    static const double least_cosine = std::cos(radians(crease_angle)) - rounding;
    Vec3 sum(0);
    for (std::size_t i = own - std::min(own, most_neighbours); i < std::min(fan.size(), own + most_neighbours); ++i) {
        if (glm::dot(fan[i].face_normal, fan[own].face_normal) >= least_cosine) {
            sum += fan[i].face_normal * fan[i].angle;
        }
    }
    return unit_or(sum, y_axis);
}

/// Gives each corner of each triangle a vertex of its own, and a normal if it lacks one.
void make_normals(Geometry& geometry) {
    geometry = gather_vertices(geometry, geometry.indices);
    geometry.indices.resize(geometry.positions.size());
    std::iota(geometry.indices.begin(), geometry.indices.end(), 0);

    const std::vector<Index> places = number_positions(geometry.positions);
    std::vector<Index> corners = geometry.indices;
    std::ranges::stable_sort(corners, {}, [&](Index corner) { return places[corner]; });
    std::vector<Corner> fan;
    for (std::size_t first = 0; first < corners.size(); first += fan.size()) {
        stop_if_cancelled();
        fan.clear();
        for (std::size_t i = first; i < corners.size() && places[corners[i]] == places[corners[first]]; ++i) {
            fan.push_back(measure_corner(geometry, corners[i]));
        }
        for (std::size_t i = 0; i < fan.size(); ++i) {
            if (glm::vec3& normal = geometry.normals[corners[first + i]]; !is_usable(normal)) {
                normal = smoothed_normal(fan, i);
            }
        }
    }
}

}  // namespace

void mend_normals(Geometry& geometry) {
    geometry.normals.resize(geometry.positions.size(), glm::vec3(0));
    if (!std::ranges::all_of(geometry.normals, is_usable)) {
        make_normals(geometry);
    }
    for (glm::vec3& normal : geometry.normals) {
        normal = unit_or(normal, y_axis);
    }
    for (std::size_t i = 0; i < geometry.tangents.size(); ++i) {
        const Vec3 normal = geometry.normals[i];
        const Vec3 any_tangent = glm::normalize(glm::cross(normal, std::abs(normal.y) < 0.5 ? y_axis : x_axis));
        geometry.tangents[i] =
            glm::vec4(unit_or(Vec3(geometry.tangents[i]), any_tangent), geometry.tangents[i].w < 0 ? -1 : 1);
    }
}

}  // namespace splinecast
