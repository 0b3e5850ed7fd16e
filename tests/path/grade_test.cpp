// Profiles: grades, vertical curves and flyovers.
#include <fmt/core.h>

#include "layout/laying.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

/// The steepest grade of a path and its tightest vertical curve, as one over the radius.
Vec2 steepest_and_tightest(const Path& path) {
    const auto grade = [](const Frame& frame) { return frame.forward.y / glm::length(in_plan(frame.forward)); };
    Vec2 worst(0);
    for (int step = 0; step < path.length() * 2; ++step) {
        const Frame here = path.frame_at(step / 2.0);
        const Frame next = path.frame_at(step / 2.0 + 0.5);
        const double run = glm::distance(in_plan(here.position), in_plan(next.position));
        worst = glm::max(worst, Vec2(std::abs(grade(here)), std::abs(grade(next) - grade(here)) / run));
    }
    return worst;
}

/// The heights of a path wherever it passes a place in plan.
std::vector<double> heights_over(const Path& path, const Vec2& place) {
    std::vector<double> heights;
    const auto apart = [&](int step) { return glm::distance(in_plan(path.frame_at(step / 20.0).position), place); };
    for (int step = 0; step < path.length() * 20; ++step) {
        if (apart(step) < 0.1 && apart(step) <= apart(step - 1) && apart(step) < apart(step + 1)) {
            heights.push_back(path.frame_at(step / 20.0).position.y);
        }
    }
    return heights;
}

Path figure_of_eight(double size, const PathOptions& options = {}) {
    const auto eight = [=](double t) {
        return Vec3(std::sin(full_turn * t), 0, std::sin(2 * full_turn * t) / 2) * size;
    };
    return Path(traced([=](double t) { return eight(t + 0.25); }, 32), options);
}

class Grades : public Workspace {
protected:
    Diagnostics diagnostics;

    std::vector<Path> lifted(const std::vector<PathDescription>& paths, double headroom = 5) {
        return drape_all(std::vector<Path>(paths.begin(), paths.end()), {.headroom = headroom}, diagnostics);
    }
};

TEST_F(Grades, AnyProfileKeepsBothLimitsAndItsPlan) {
    check_property(25, [&] {
        const Path path(any_road(any_flag()));
        const double grade = any_number(0, 12);
        const double radius = any_number(30, 600);
        const Path road = drape(path, {.max_grade = grade, .vertical_radius = radius}, diagnostics);
        const Vec2 worst = steepest_and_tightest(road);
        EXPECT_LE(worst.x, grade / 100 + 1e-4);
        EXPECT_LE(worst.y, 1.02 / radius);
        EXPECT_EQ(road.closed(), path.closed());
        const Box before = path.spline().curve().bounds();
        const Box after = road.spline().curve().bounds();
        EXPECT_TRUE(is_near(after.size() * Vec3(1, 0, 1), before.size() * Vec3(1, 0, 1)));
        EXPECT_TRUE(after.min.y >= before.min.y - 1e-6 && after.max.y <= before.max.y + 1e-6);
    });
}

TEST_F(Grades, GentleHeightsAreFollowedEvenNearlyAtTheLimits) {
    const auto height = [](double z) { return 6 * std::sin(z / 80) + (z > 900 ? z - 900 : 0); };
    const Path path(traced([&](double t) { return Vec3(0, height(950 * t), 950 * t); }, 95));
    const Path road = drape(path, {.max_grade = 8, .vertical_radius = 1000}, diagnostics);
    for (int distance = 0; distance < 150; ++distance) {
        const Vec3 position = road.frame_at(distance).position;
        ASSERT_NEAR(position.y, height(position.z), 1e-3) << distance;
    }
}

TEST_F(Grades, TheWorstCutAndFillAtAStepAreEachHalfOfWhatTheGradeCannotClimb) {
    const Path path(through({{0, 0, 0}, {0, 0, 300}, {0, 12, 320}, {0, 12, 620}}, Interpolation::linear));
    const Path road = drape(path, {.max_grade = 10, .vertical_radius = 0}, diagnostics);
    EXPECT_TRUE(are_near(heights_over(road, {0, 300}), {5}, 0.02));
    EXPECT_TRUE(are_near(heights_over(road, {0, 320}), {7}, 0.02));
}

TEST_F(Grades, AFlyoverClearsBothWidthsAndTheirRollAndLiftsNothingElse) {
    const Path road = drape(figure_of_eight(300, {.roll = 10, .width = Vec2(5)}), {.headroom = 6}, diagnostics);
    EXPECT_TRUE(are_near(heights_over(road, {0, 0}), {0, 6.02 + 2 * 5 * std::sin(radians(10))}, 0.01));
    EXPECT_TRUE(are_near(heights_over(road, {-300, 0}), {0}, 1e-9));
    const Vec2 worst = steepest_and_tightest(road);
    EXPECT_NEAR(worst.x, 0.08, 1e-4);
    EXPECT_LE(worst.y, 1.02 / 100);
    EXPECT_THAT(diagnostics.warnings, IsEmpty());
}

TEST_F(Grades, TheUpperPathHasTheHigherLayerOrIsHigherOrIsLater) {
    PathDescription first = through({{-200, 0, 0}, {200, 0, 0}});
    const PathDescription second = through({{0, 0, -200}, {0, 0, 200}});
    const auto at_crossing = [](const std::vector<Path>& paths) {
        return std::vector{heights_over(paths[0], {0, 0}).at(0), heights_over(paths[1], {0, 0}).at(0)};
    };
    EXPECT_TRUE(are_near(at_crossing(lifted({first, second})), {0, 5.02}, 0.01));
    EXPECT_TRUE(are_near(at_crossing(lifted({through({{-200, 1, 0}, {200, 1, 0}}), second})), {5.02, 0}, 0.01));
    EXPECT_TRUE(are_near(at_crossing(lifted({through({{-200, 5, 0}, {200, 5, 0}}), second})), {5, 0}));
    EXPECT_TRUE(are_near(at_crossing(lifted({first, through({{0, 0, -200}, {0, 0, 0.2}})})), {0, 0}));
    first.layer = 1;
    EXPECT_TRUE(are_near(at_crossing(lifted({first, second})), {5.02, 0}, 0.01));
}

TEST_F(Grades, ARampThatLiftsALowerRoadLiftsWhatCrossesThatToo) {
    const std::vector<Path> paths = lifted({through({{-200, 0, 0}, {200, 0, 0}}), through({{0, 0, -200}, {0, 0, 200}}),
                                            through({{-200, 0, 30}, {200, 0, 30}})});
    const double under = heights_over(paths[1], {0, 30}).at(0);
    EXPECT_GT(under, 2);
    EXPECT_NEAR(heights_over(paths[2], {0, 30}).at(0) - under, 5.1, 0.1);
}

TEST_F(Grades, ALoopWithNoRoomForItsRampWarnsAndStaysFlat) {
    write("eight.json", through({{-9, 0, -9}, {9, 0, 9}, {15, 0, 0}, {9, 0, -9}, {-9, 0, 9}}));
    EXPECT_EQ(model("extrude eight.json --profile flat:1 --headroom 6").bounds().size().y, 0);
    EXPECT_THAT(warnings(), ElementsAre("grade"));
    model("extrude eight.json --profile flat:1 --headroom 6 --max-grade 40 --vertical-radius 5 --strict");
}

TEST_F(Grades, ALayerComesFromGeoJsonPropertiesAndFromExtras) {
    EXPECT_EQ(load("a.geojson", R"({"type": "Feature", "properties": {"layer": -1},
                   "geometry": {"type": "LineString", "coordinates": [[8, 46], [8.01, 46]]}})")
                  .spline()
                  .parts()
                  .front()
                  .level.layer,
              -1);
    EXPECT_EQ(load("a.json", R"({"extras": {"layer": "2"}, "points": [[0, 0], [9, 0]]})")
                  .spline()
                  .parts()
                  .front()
                  .level.layer,
              2);
}

TEST_F(Grades, AWidthServesOnlyAPathThatHasNoneAndIsNotScaled) {
    write_line(10);
    EXPECT_TRUE(is_near(model("extrude line.json --profile flat:1 --fit-width --width 1,3 --path-scale 2").bounds(),
                        {{-3, 0, 0}, {1, 0, 20}}));
    run("edit line.json --width 6 -o wide.json");
    EXPECT_NEAR(model("extrude wide.json --profile flat:1 --fit-width --width 2").bounds().size().x, 6, 1e-6);
    EXPECT_THAT(run("info wide.json --width 2").err, HasSubstr("--width has no effect"));
}

TEST_F(Grades, ARampRunsOnIntoThePathsThatMeetItsOwn) {
    const std::vector<Path> paths = lifted({through({{-200, 0, 0}, {200, 0, 0}}), through({{0, 0, -12}, {0, 0, 12}}),
                                            through({{0, 0, 12}, {0, 0, 200}}), through({{200, 0, 30}, {0, 0, 30}})});
    const auto end_of = [&](std::size_t path) { return paths[path].frame_at(paths[path].length()).position.y; };
    EXPECT_GT(end_of(3), 2);
    EXPECT_NEAR(paths[2].frame_at(0).position.y, end_of(1), 0.01);
    EXPECT_NEAR(heights_over(paths[2], {0, 30}).at(0), end_of(3), 0.01);
    EXPECT_EQ(end_of(2), 0);
}

TEST_F(Grades, PathsThatGradingPartsGetAWarning) {
    const std::vector<Path> paths{Path(through({{0, 0, 0}, {0, 20, 100}})),
                                  Path(through({{0, 20, 100}, {0, 20, 200}}))};
    static_cast<void>(drape_all(paths, {.max_grade = 25}, diagnostics));
    EXPECT_THAT(diagnostics.warnings, IsEmpty());
    static_cast<void>(drape_all(paths, {.max_grade = 10}, diagnostics));
    EXPECT_THAT(diagnostics.warnings.at(0).message, HasSubstr("5.0 m apart"));
}

}  // namespace
}  // namespace splinecast
