#include "mesh/grounding.hpp"

namespace splinecast {

void ground_vertices(Geometry& geometry, std::size_t first, std::size_t end, const Grounding& grounding) {
    for (std::size_t i = first; i < end; ++i) {
        const Vec2 place = in_plan(Vec3(geometry.positions[i]) + grounding.origin);
        const Ground::Spot spot =
            grounding.ground.nearest(place, grounding.level).value_or(Ground::Spot{grounding.level});
        const Vec2 slope =
            grounding.aside == Vec2(0)
                ? spot.slope
                : grounding.ground.nearest(place + grounding.aside, grounding.level).value_or(spot).slope;
        const Vec3 gradient(slope.x, 0, slope.y);
        geometry.positions[i].y = static_cast<float>(geometry.positions[i].y + spot.height);
        const Vec3 normal = geometry.normals[i];
        geometry.normals[i] = unit_or(normal - gradient * normal.y, normal);
        if (!geometry.tangents.empty()) {
            const Vec3 tangent(geometry.tangents[i]);
            geometry.tangents[i] =
                glm::vec4(unit_or(tangent + y_axis * glm::dot(gradient, tangent), tangent), geometry.tangents[i].w);
        }
    }
}

}  // namespace splinecast
