#include "support/survey.hpp"

namespace splinecast {
namespace {

int cell_of(double coordinate) {
    return static_cast<int>(std::floor(coordinate));
}

double doubled_plan_area(const Vec3& a, const Vec3& b, const Vec3& c) {
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

}  // namespace

Survey::Survey(const Soup& soup) : soup_(&soup) {
    for (const Soup::Triangle& triangle : soup.triangles) {
        const auto [west, east] = std::minmax({triangle[0].position.x, triangle[1].position.x, triangle[2].position.x});
        const auto [north, south] =
            std::minmax({triangle[0].position.z, triangle[1].position.z, triangle[2].position.z});
        for (int x = cell_of(west); x <= cell_of(east); ++x) {
            for (int z = cell_of(north); z <= cell_of(south); ++z) {
                cells_.emplace(std::pair(x, z), &triangle);
            }
        }
    }
}

std::vector<Soup::Corner> Survey::hits(const Vec3& place) const {
    const Vec3 probe = place + Vec3(1.3e-7, 0, 2.9e-7);  // Off the edges between triangles.
    std::vector<Soup::Corner> found;
    const auto [first, end] = cells_.equal_range({cell_of(probe.x), cell_of(probe.z)});
    for (auto cell = first; cell != end; ++cell) {
        const auto& [a, b, c] = *cell->second;
        const double whole = doubled_plan_area(a.position, b.position, c.position);
        const double u = doubled_plan_area(probe, b.position, c.position) / whole;
        const double v = doubled_plan_area(a.position, probe, c.position) / whole;
        if (const double w = 1 - u - v; whole != 0 && u >= 0 && v >= 0 && w >= 0) {
            found.push_back({a.position * u + b.position * v + c.position * w,
                             a.normal * u + b.normal * v + c.normal * w, a.uv * u + b.uv * v + c.uv * w});
        }
    }
    std::ranges::sort(found, std::greater(), [](const Soup::Corner& hit) { return hit.position.y; });
    return found;
}

double Survey::doubled_area() const {
    double area = 0;
    for (const auto& [a, b, c] : soup_->triangles) {
        const Vec3 middle = (a.position + b.position + c.position) / 3.0;
        const auto is_near = [&](const Soup::Corner& hit) { return std::abs(hit.position.y - middle.y) < 1; };
        area += std::ranges::count_if(hits(middle), is_near) > 1
                    ? std::abs(doubled_plan_area(a.position, b.position, c.position)) / 2
                    : 0;
    }
    return area;
}

}  // namespace splinecast
