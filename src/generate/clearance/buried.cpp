// The underside is tried along lines across it, at their ends and wherever they cross a crease of the ground. There is
// a line at every crease that its own edges cross, and at least one every pace.
#include "generate/clearance/buried.hpp"

namespace splinecast {
namespace {

std::vector<double> shares_along(const std::array<Vec3, 4>& face, const Ground& ground) {
    constexpr double pace = 0.25;
    std::vector<double> shares = ground.creases(in_plan(face[0]), in_plan(face[3]));
    std::ranges::copy(ground.creases(in_plan(face[1]), in_plan(face[2])), std::back_inserter(shares));
    const double paces = std::max(1.0, std::ceil(glm::distance(face[0], face[3]) / pace));
    for (int i = 0; i <= paces; ++i) {
        shares.push_back(i / paces);
    }
    return shares;
}

/// The line is tried a little inside the cell, since a tunnel's bed ends just where its path does.
bool is_in_tunnel(const Cell& cell, double along, const Ground& ground) {
    constexpr double inset = 0.01;
    const Vec3 point = glm::mix(cell.start, cell.end, std::clamp(along, inset, 1 - inset));
    return ground.has_decks() &&
           ground.nearest(in_plan(point), point.y).value_or(Ground::Spot{NAN}).height < ground.height(in_plan(point));
}

}  // namespace

std::vector<Vec3> buried_points(const Cell& cell, const CellSolid& solid, const Ground& ground) {
    std::vector<Vec3> points;
    for (const std::array<Vec3, 4>& face : solid.undersides()) {
        for (const double along : shares_along(face, ground)) {
            if (is_in_tunnel(cell, along, ground)) {
                continue;
            }
            const Vec3 from = glm::mix(face[0], face[3], along);
            const Vec3 to = glm::mix(face[1], face[2], along);
            std::vector<double> shares = ground.creases(in_plan(from), in_plan(to));
            shares.insert(shares.end(), {0, 1});
            for (const double across : shares) {
                const Vec3 point = glm::mix(from, to, across);
                if (ground.height(in_plan(point)) > point.y) {
                    points.push_back(point);
                    break;
                }
            }
        }
    }
    return points;
}

}  // namespace splinecast
