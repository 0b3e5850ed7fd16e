// Random networks, against a union that the test works out place by place.
#include <gtest/gtest.h>

#include "core/plan.hpp"
#include "support/property.hpp"
#include "support/roads.hpp"
#include "support/survey.hpp"

namespace splinecast {
namespace {

using RandomNetworks = Roads;

/// Straight roads, some of which start on an earlier one.
std::vector<Road> any_roads() {
    std::vector<Road> roads;
    for (const int count = any_whole(3, 6); std::ssize(roads) < count;) {
        Vec3 start(any_number(-40, 40), 0, any_number(-40, 40));
        if (!roads.empty() && any_flag()) {
            const Road& other = roads[static_cast<std::size_t>(any_whole(0, static_cast<int>(roads.size()) - 1))];
            start = glm::mix(other.points[0], other.points[1], any_number(0.2, 0.8));
        }
        const double angle = any_number(0, full_turn) + static_cast<double>(roads.size());
        roads.push_back({{start, start + Vec3(std::cos(angle), 0, std::sin(angle)) * any_number(30, 90)},
                         any_flag() ? 6.0 : any_number(3, 9)});
    }
    return roads;
}

/// How far a place is outside a road, or less than 0 inside it.
double outside_by(const Road& road, const Vec2& place) {
    const Vec2 way = in_plan(road.points[1] - road.points[0]);
    const Vec2 apart = place - in_plan(road.points[0] + road.points[1]) / 2.0;
    const double length = glm::length(way);
    return std::max(std::abs(glm::dot(apart, way)) / length - length / 2,
                    std::abs(plan_cross(way, apart)) / length - road.width / 2);
}

/// All of each road is paved, but for the corners of an end that is cut to fit another. Nothing else is, but corners:
/// an arc is within its radius of both its roads, and a fitted end within a width.
void expect_union(const std::vector<Road>& roads, const Soup& paved, double radius) {
    const Survey survey(paved);
    for (int x = -130; x <= 130; x += 2) {
        for (int z = -130; z <= 130; z += 2) {
            const Vec3 place(x + 0.013, 0, z + 0.027);
            std::vector<double> gaps;
            bool is_inside = false;
            for (const Road& road : roads) {
                gaps.push_back(outside_by(road, in_plan(place)));
                const double from_ends =
                    std::min(glm::distance(place, road.points[0]), glm::distance(place, road.points[1]));
                is_inside = is_inside || (gaps.back() < -0.01 && from_ends > road.width);
            }
            std::ranges::sort(gaps);
            const std::size_t layers = survey.hits(place).size();
            ASSERT_GE(layers, is_inside ? 1 : 0) << x << ", " << z;
            ASSERT_LE(layers, gaps[0] < 0.01 || gaps[1] < std::max(2 * radius, 9.0) ? 1 : 0) << x << ", " << z;
        }
    }
}

TEST_F(RandomNetworks, PavingIsTheUnionOfRoadsAndCornersInAnyOrderAndNoSideLayerIsOnIt) {
    check_property(12, [&] {
        std::vector<Road> roads = any_roads();
        const double radius = any_whole(0, 5);
        const std::string corners = "--corner-radius " + std::to_string(radius);
        write_roads(roads);
        const Soup paved = model(paving + corners);
        const std::vector<int> counts = arms();
        EXPECT_EQ(paved.area_facing_down(), 0);
        EXPECT_LT(Survey(paved).doubled_area(), 0.01);
        expect_union(roads, paved, radius);
        EXPECT_LT(share_on(paved, model(pavement + corners)), 1e-4);

        std::ranges::reverse(roads);
        std::ranges::reverse(roads[1].points);
        write_roads(roads);
        EXPECT_NEAR(model(paving + corners).area(), paved.area(), 0.02);
        EXPECT_EQ(arms(), counts);
    });
}

TEST_F(RandomNetworks, SolidRoadsOnCarvedHillsAreWatertightAndUncovered) {
    write_grid(300, 30, [](double x, double z) { return 4 * std::sin(x / 31) + 3 * std::cos(z / 23); });
    check_property(5, [&] {
        write_roads(any_roads());
        const nlohmann::json road{
            {"kind", "extrude"}, {"name", "road"}, {"profile", "rect:4,0.2"}, {"fit_width", true}};
        const Soup ground = land({{"path", "roads.geojson"},
                                  {"width_from", "width"},
                                  {"junctions", true},
                                  {"max_grade", any_number(4, 15)},
                                  {"carve", 1},
                                  {"layers", {road, {{"kind", "terrain"}, {"name", "land"}}}}});
        EXPECT_LE(burial(ground), 0);
        EXPECT_TRUE(Soup("out.glb", "road").is_watertight());
    });
}

}  // namespace
}  // namespace splinecast
