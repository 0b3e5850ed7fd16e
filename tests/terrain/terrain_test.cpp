#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/images/pixels.hpp"
#include "model/layer_plan.hpp"
#include "support/image.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

double ridge(double /*x*/, double z) {
    return std::max(0.0, 1 - std::abs(z - 5) / 2);
}

double hillside(double x, double z) {
    return 3 + x / 4 + z / 2;
}

class Draping : public Workspace {
protected:
    Draping() {
        write_line(10);
        write("ridge.obj", ground(40, 40, ridge));
        write("slope.obj", ground(200, 2, hillside));
    }

    /// The most that a corner or an edge's middle is from so high above the ground.
    static double worst_height(const Soup& soup, double (*height)(double, double), double lift = 0) {
        double worst = 0;
        for (const Soup::Triangle& triangle : soup.triangles) {
            for (std::size_t i = 0; i < 6; ++i) {
                const Vec3 point = (triangle.at(i / 2).position + triangle.at((i + 1) / 2 % 3).position) / 2.0;
                worst = std::max(worst, std::abs(point.y - lift - height(point.x, point.z)));
            }
        }
        return worst;
    }
};

TEST_F(Draping, FollowsARidgeBetweenPointsWithOneCutAtEachCrease) {
    for (const char* mode : {"path", "line", "vertices"}) {
        const Soup road =
            model(fmt::format("extrude line.json --profile flat:2 --terrain ridge.obj --strict --drape {}", mode));
        EXPECT_LT(worst_height(road, ridge), 1e-4) << mode;
        EXPECT_TRUE(are_near(road.levels(2), {0, 3, 5, 7, 10}, 1e-3)) << mode;
        EXPECT_LT(road.worst_normal(), 0.1) << mode;
    }
}

TEST_F(Draping, MakesNoCornersAndKeepsThePathsDistances) {
    const nlohmann::json path = nlohmann::json::parse(run("info line.json --terrain ridge.obj --json").out);
    EXPECT_NEAR(path["length"], 6 + 2 * std::sqrt(5), 1e-6);
    EXPECT_TRUE(path["corners"].empty());
    EXPECT_TRUE(are_near(places("place line.json --terrain ridge.obj --at 4 --at 8 --offset 1,0.5", "prop"),
                         {{1, 1, 4}, {1, 0.5, 8}}));
    EXPECT_NEAR(read_json("out.json")["instances"][1]["distance"], 8, 1e-6);
    EXPECT_EQ(places("fence line.json --terrain ridge.obj --drape path --offset 0,0.3 --count 1", "post").size(), 2);
    EXPECT_NEAR(model("extrude line.json --profile flat:1 --terrain ridge.obj --from 4 --to 9").bounds().size().z, 5,
                1e-5);
}

TEST_F(Draping, EachModePutsAnOffsetWhereItSays) {
    const std::string job = "place line.json --terrain slope.obj --at 2 --offset 4,1 --drape ";
    EXPECT_TRUE(are_near(places(job + "line", "prop"), {{4, hillside(4, 2) + 1, 2}}));
    EXPECT_TRUE(are_near(places(job + "path", "prop"), {Vec3(4, hillside(0, 2), 2) + glm::normalize(Vec3(0, 2, -1))}));
    write("tile.obj", sheet(4, 2, 4));
    EXPECT_LT(worst_height(model("sweep line.json tile.obj --terrain slope.obj --drape vertices --offset 3,0.2"),
                           hillside, 0.2),
              1e-5);
    EXPECT_LT(worst_height(model("fence line.json tile.obj --terrain slope.obj --drape vertices"), hillside), 1e-5);
    EXPECT_LT(worst_height(model("place line.json tile.obj --count 2 --terrain slope.obj --drape vertices"), hillside),
              1e-5);
}

TEST_F(Draping, CutsForTheGroundUnderAMeshsSide) {
    const auto bank = [](double x, double z) { return ridge(x, z) * std::clamp(x / 2, 0.0, 1.0); };
    write("bank.obj", ground(40, 40, bank));
    EXPECT_NEAR(model("extrude line.json --profile flat:4 --terrain bank.obj --drape vertices").bounds().max.y, 1,
                0.01);
}

TEST_F(Draping, RakedAndSteppedPanelsStandOnTheGround) {
    const std::string job = "fence line.json --spacing 2 --terrain ridge.obj --slope ";
    EXPECT_TRUE(are_near(places(job + "rake", "panel", {0, 1, 2}),
                         {{0, 1, 2}, {0, 1.5, 4}, {0, 1.5, 6}, {0, 1, 8}, {0, 1, 10}}));
    EXPECT_TRUE(are_near(places(job + "step", "panel"), {{0, 0, 0}, {0, 0, 2}, {0, 0.5, 4}, {0, 0, 6}, {0, 0, 8}}));
}

TEST_F(Draping, ReadsAHeightmapsValuesAsTheyAre) {
    write("across.json", through({{5, 0, 10}, {15, 0, 30}}));
    for (const int bits : {8, 16}) {
        write("map.png",
              grey_png(3, 2, bits, [&](int column, int row) { return (column + 3 * row) * ((1 << bits) - 1) / 5; }));
        EXPECT_TRUE(are_near(places("place across.json --terrain map.png --terrain-size 10,5,20 --terrain-origin "
                                    "10,-1,20 --count 3 --strict",
                                    "prop"),
                             {{5, -1, 10}, {10, 1.5, 20}, {15, 4, 30}}));
    }
}

TEST_F(Draping, TakesTheMeanOfAColour) {
    write("map.png", encode_png("ddc", {1, 1, 3}));
    EXPECT_NEAR(places("place line.json --terrain map.png --terrain-size 50,255,50 --count 1", "prop").at(0).y,
                299.0 / 3, 0.002);
}

TEST_F(Draping, TakesTheHighestSurfaceHoweverNarrow) {
    write("bridge.obj", box({-1, 2, 4}, {1, 3, 4.2}) + ground(40, 1, [](double, double) { return 0; }));
    EXPECT_TRUE(are_near(places("place line.json --terrain bridge.obj --at 3.95 --at 4.1 --at 4.25", "prop"),
                         {{0, 0, 3.95}, {0, 3, 4.1}, {0, 0, 4.25}}));
    EXPECT_TRUE(model("extrude line.json --profile rect:1,1 --upright --terrain bridge.obj").is_watertight());
    EXPECT_LT(model("extrude line.json --profile flat:1 --drape vertices --terrain bridge.obj").triangles.size(), 100);
}

TEST_F(Draping, WarnsWhereItLeavesTheGroundAndHoldsItsHeight) {
    write_line(150);
    EXPECT_NEAR(model("extrude line.json --profile flat:1 --terrain slope.obj").bounds().max.y, hillside(0, 100), 1e-3);
    const nlohmann::json warning = read_json("report.json")["warnings"].at(0);
    EXPECT_EQ(warning["kind"], "terrain");
    EXPECT_TRUE(are_near({warning["from"].get<double>(), warning["to"].get<double>()}, {100, 150}, 0.01));
    run("extrude line.json --profile flat:1 --terrain slope.obj --to 99 --strict -o out.glb");
    EXPECT_THAT(
        run("extrude line.json --profile flat:300 --terrain slope.obj --to 99 --drape vertices --strict -o out.glb", 3)
            .err,
        HasSubstr("one side"));
    write("away.json", through({{500, 7, 0}, {500, 7, 9}}));
    EXPECT_TRUE(are_near(places("place away.json --terrain slope.obj --count 1", "prop"), {{500, 7, 4.5}}));
    EXPECT_THAT(warnings(), ElementsAre("terrain"));
}

double bumps(double /*x*/, double z) {
    return z / 10 + 0.2 * std::sin(pi * z);
}

TEST_F(Draping, SmoothsARoadsHeightsAndLeavesRigidPiecesOnTheGround) {
    write("bumps.obj", ground(24, 96, bumps));
    const std::string line = " line.json --terrain bumps.obj --smooth 5 ";
    const auto ramp = [](double, double z) { return z / 10; };
    EXPECT_LT(worst_height(model("extrude" + line + "--profile flat:1"), ramp), 0.01);
    EXPECT_LT(worst_height(model("extrude" + line + "--profile flat:1 --drape vertices"), bumps), 0.03);
    for (const Vec3& sleeper : places("place" + line + "--spacing 0.25 --drape path", "prop")) {
        EXPECT_NEAR(sleeper.y, sleeper.z / 10, 0.01);
    }
    for (const auto& [command, part] : {std::pair{"place", "prop"}, {"fence", "post"}}) {
        for (const Vec3& foot : places(command + line + "--spacing 0.5", part)) {
            EXPECT_NEAR(foot.y, bumps(0, foot.z), 0.025);
        }
    }
}

TEST_F(Draping, KeepsItsDigitsFarFromTheOrigin) {
    write("far.obj", "v 500000.01 0 4000000.01\nv 500000.01 10 4000010.01\nv 500010.01 0 4000000.01\nf 1 2 3\n");
    write("far.json", through({{500001, 0, 4000001}, {500001, 0, 4000005}}));
    EXPECT_NEAR(places("place far.json --terrain far.obj --at 1", "prop").at(0).y, 1.99, 1e-3);
}

TEST_F(Draping, EditWritesTheDrapedPath) {
    run("edit line.json --terrain ridge.obj -o draped.json");
    EXPECT_NEAR(load("draped.json", read("draped.json")).length(), 6 + 2 * std::sqrt(5), 1e-6);
}

TEST_F(Draping, RefusesWhatItCannotUse) {
    write("huge.png", grey_png(20'000, 20'000, 16, {}));
    write("text.png", "hills");
    write("up.json", through({{0, 0, 0}, {0, 5, 0}}));
    EXPECT_THAT(run("info line.json --terrain huge.png", 2).err, HasSubstr("--terrain-size"));
    EXPECT_THAT(run("info line.json --terrain-size 1,1,1", 2).err, HasSubstr("--terrain FILE"));
    EXPECT_TRUE(mentions(run("info line.json --terrain huge.png --terrain-size 1,1,1", 1).err, {"huge.png", "limit"}));
    EXPECT_THAT(run("info line.json --terrain text.png --terrain-size 1,1,1", 1).err, HasSubstr("text.png"));
    EXPECT_THAT(run("info up.json --terrain slope.obj", 1).err, HasSubstr("straight up"));
}

TEST_F(Draping, AnyRoadKeepsItsPlanAndRollAndStaysOnTheGround) {
    write("hills.obj", ground(2000, 150, [](double x, double z) { return 9 * std::sin(x / 40) * std::cos(z / 55); }));
    Diagnostics diagnostics;
    const Terrain terrain = read_terrain("hills.obj", {}, diagnostics);
    check_property(10, [&] {
        const Path path(any_road(any_flag()));
        const Path draped = drape(path, {terrain}, diagnostics);
        const double at = any_number(0, 0.99) * path.length();
        const Layer prop =
            place({path}, {}, {.layout = {.ground = {terrain, any_flag() ? Drape::path : Drape::line}}, .at = {at}},
                  diagnostics);
        const Instance instance = prop.plan().instances.at(0).at(0);
        EXPECT_TRUE(is_near(perpendicular_to(y_axis, instance.pose.translation),
                            perpendicular_to(y_axis, path.frame_at(at).position)));
        EXPECT_NEAR(instance.distance, at, 1e-6);
        const Line& line = *prop.plan().course;
        EXPECT_NEAR(line.at(line.line_distance(at)).roll, path.spline().at(at).roll, 1e-6);
        for (int i = 0; i <= 300; ++i) {
            const Vec3 point = draped.frame_at(draped.length() * i / 300).position;
            ASSERT_NEAR(point.y, terrain.ground()->at(in_plan(point))->height, default_tolerance);
        }
    });
    EXPECT_THAT(diagnostics.warnings, IsEmpty());
}

TEST_F(Draping, ACreaseNearACornerLeavesItsMitreAlone) {
    write("crease.obj", ground(100, 2, [](double, double z) { return std::max(0.0, z / 20); }));
    write("bend.json", through({{0, 0, -20}, {0, 0, 0.2}, {20, 0, 0.2}}, Interpolation::linear));
    for (const char* posture : {"", "--upright", "--drape vertices"}) {
        EXPECT_NEAR(
            model(fmt::format("extrude bend.json --profile flat:2 --terrain crease.obj --strict {}", posture)).area(),
            80.4, 0.1);
    }
}

TEST_F(Draping, ARaisedRingStaysClosedAtCornersOnASlope) {
    write("yard.json", through({{0, 0, 0}, {20, 0, 0}, {20, 0, -20}, {0, 0, -20}}, Interpolation::linear, true));
    for (const double height : {-0.8, 0.1, 0.8}) {
        EXPECT_EQ(model(fmt::format("extrude yard.json --profile flat:0.05 --terrain slope.obj --offset 0,{} --strict",
                                    height))
                      .borders(),
                  2);
    }
}

TEST_F(Draping, ARaisedRoadDoesNotFoldAtSlightCreases) {
    write("hills.obj", ground(300, 30, [](double x, double z) { return x / 8 + std::sin(z / 30); }));
    write("ring.json", helix(60));
    EXPECT_EQ(model("extrude ring.json --profile flat:12 --offset 0,1 --terrain hills.obj --strict").borders(), 2);
}

}  // namespace
}  // namespace splinecast
