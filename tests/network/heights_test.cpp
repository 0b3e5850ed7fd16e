// Paths that meet have one height there, and the ground is carved to their junctions.
#include <gmock/gmock.h>

#include "core/plan.hpp"
#include "splinecast/io.hpp"
#include "support/roads.hpp"
#include "support/survey.hpp"

namespace splinecast {
namespace {

class JunctionHeights : public Roads {
protected:
    static Path street(const std::vector<Vec3>& positions, double width = 8) {
        PathDescription description{.interpolation = Interpolation::linear};
        std::ranges::transform(positions, std::back_inserter(description.points),
                               [](const Vec3& own) { return PathPoint{own}; });
        return Path(description, {.width = Vec2(width / 2)});
    }

    static std::vector<Path> laid(const std::vector<Path>& paths, GroundOptions ground, Diagnostics& diagnostics) {
        ground.junctions = find_junctions(paths, {}, ground, diagnostics);
        std::vector<Path> result;
        std::ranges::transform(paths, std::back_inserter(result),
                               [&](const Path& path) { return drape(path, ground, diagnostics); });
        return result;
    }

    /// Of a straight path.
    static double height_over(const Path& path, const Vec2& place) {
        const Vec2 start = in_plan(path.frame_at(0).position);
        double distance = 0;
        for (int i = 0; i < 30; ++i) {
            distance += glm::distance(start, place) - glm::distance(start, in_plan(path.frame_at(distance).position));
        }
        return path.frame_at(distance).position.y;
    }

    static double steepest(const Path& path) {
        double most = 0;
        for (int i = 0; i <= 1000; ++i) {
            const Vec3 forward = path.frame_at(path.length() * i / 1000).forward;
            most = std::max(most, std::abs(forward.y) / glm::length(in_plan(forward)));
        }
        return most;
    }

    static double steepest(const Soup& soup) {
        double most = 0;
        for (const auto& [a, b, c] : soup.triangles) {
            most = std::max(most, glm::length(Incline({a.position, b.position, c.position}).slope));
        }
        return most;
    }
};

TEST_F(JunctionHeights, RoadThatEndsComesToTheOneThatGoesThroughAndTwoThatCrossMeetHalfway) {
    Diagnostics diagnostics;
    const std::vector<Path> paths = laid({street({{-90, 0, 0}, {200, 0, 0}}), street({{0, 1.5, 0}, {0, 1.5, 90}}),
                                          street({{100, 1, -90}, {100, 1, 90}})},
                                         {}, diagnostics);
    EXPECT_EQ(height_over(paths[0], {0, 0}), 0);
    EXPECT_NEAR(height_over(paths[1], {0, 0}), 0, 1e-3);
    EXPECT_NEAR(height_over(paths[1], {0, 60}), 1.5, 1e-9);
    EXPECT_NEAR(height_over(paths[0], {100, 0}), 0.5, 1e-3);
    EXPECT_NEAR(height_over(paths[2], {100, 0}), 0.5, 1e-3);
}

TEST_F(JunctionHeights, GridOnSteepHillsKeepsItsGradeAndMeetsAtEveryCrossing) {
    write_grid(400, 80, [](double x, double z) { return 14 * std::sin(x / 37) * std::cos(z / 51) + x / 9; });
    Diagnostics diagnostics;
    const std::vector<double> lines{-110.3, -52, 7.7, 61, 118.2};
    std::vector<Path> paths;
    for (const double line : lines) {
        paths.insert(paths.end(),
                     {street({{line, 0, -150}, {line, 0, 150}}), street({{-150, 0, line}, {150, 0, line}})});
    }
    for (const double grade : {3.0, 8.0, 20.0}) {
        const std::vector<Path> graded =
            laid(paths, {.terrain = read_terrain("ground.asc", {}, diagnostics), .max_grade = grade}, diagnostics);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            EXPECT_LT(100 * std::max(steepest(graded[2 * i]), steepest(graded[2 * i + 1])), grade + 0.1);
            for (std::size_t j = 0; j < lines.size(); ++j) {
                const Vec2 crossing(lines[i], lines[j]);
                EXPECT_NEAR(height_over(graded[2 * i], crossing), height_over(graded[2 * j + 1], crossing), 0.005);
            }
        }
    }
    EXPECT_THAT(diagnostics.warnings, testing::IsEmpty());
}

TEST_F(JunctionHeights, RampToAFlyoverCarriesItsSideStreetUp) {
    Diagnostics diagnostics;
    const std::vector<Path> paths = laid({street({{0, 0, -200}, {0, 0, 200}}), street({{-200, 2.1, 0}, {200, 2.1, 0}}),
                                          street({{25, 2.1, 0}, {25, 2.1, 150}})},
                                         {.headroom = 6}, diagnostics);
    EXPECT_GE(height_over(paths[1], {4, 0}) - height_over(paths[0], {0, 0}), 6);
    EXPECT_GT(height_over(paths[2], {25, 0}), 4);
    EXPECT_NEAR(height_over(paths[2], {25, 0}), height_over(paths[1], {25, 0}), 0.005);
    EXPECT_LT(std::max(steepest(paths[1]), steepest(paths[2])), 0.084);
}

TEST_F(JunctionHeights, JunctionsOfOtherPathsAreRefused) {
    Diagnostics diagnostics;
    GroundOptions ground;
    ground.junctions = find_junctions({street({{0, 0, 0}, {9, 0, 0}})}, {}, ground, diagnostics);
    EXPECT_THROW(static_cast<void>(drape(street({{0, 0, 0}, {9, 0, 0}}), ground, diagnostics)), Error);
    EXPECT_THROW(
        static_cast<void>(find_junctions({street({{0, 0, 0}, {9, 0, 0}})}, {.corner_radius = -1}, {}, diagnostics)),
        Error);
}

TEST_F(JunctionHeights, SlipRoadAcrossAHillsideHasNoCliffAtItsNose) {
    write_grid(400, 8, [](double /*x*/, double z) { return z / 8; });
    write_roads({{{{-150, 0, 0}, {150, 0, 0}}}, {{{-100, 0, 0}, {150, 0, 30}}}});
    const Soup road = model(std::string(paving) + "--terrain ground.asc");
    EXPECT_EQ(road.borders(), 1);
    EXPECT_LT(steepest(road), 0.2);
}

TEST_F(JunctionHeights, CarvedGroundLiesJustUnderTheJunctionAndItsFence) {
    write_grid(200, 20, [](double x, double z) { return x / 5 + 3 * std::sin(z / 11); });
    write_roads({crossroads()[0], {{{-30, 0, -50}, {20, 0, 50}}, 6}});
    const nlohmann::json keys{
        {"path", "roads.geojson"},  {"width_from", "width"}, {"junctions", true}, {"max_grade", 10}, {"carve", 2},
        {"terrain_tolerance", 0.03}};
    const Soup ground = land(keys);
    EXPECT_LE(burial(ground), 0);
    const Soup road("out.glb", "road");
    const Survey survey(ground);
    for (const Soup::Corner& corner : road.corners()) {
        EXPECT_NEAR(corner.position.y - survey.hits(corner.position).at(0).position.y, 0.05, 0.06);
    }
    const std::string same =
        " roads.geojson --width-from width --junctions --max-grade 10 --carve 2 --terrain ground.asc ";
    const Soup verge = model("extrude" + same + "--side both --offset 1 --profile flat:2");
    const Survey on_verge(verge);
    for (const Vec3& post : places("fence" + same + "--side both --offset 1 --spacing 1", "post")) {
        for (const Soup::Corner& hit : on_verge.hits(post)) {
            EXPECT_NEAR(hit.position.y - post.y, 0.05, 0.06);
        }
    }
}

}  // namespace
}  // namespace splinecast
