// Beds, banks, bridges and tunnels, and what stands on them.
#include <fmt/core.h>

#include "support/level.hpp"
#include "support/property.hpp"

namespace splinecast {
namespace {

using Carving = Level;

double level_ground(double /*x*/, double /*z*/) {
    return 0;
}

/// A valley that is 20 m deep at z = 0, with sides at 45 degrees.
double gully(double /*x*/, double z) {
    return std::min(0.0, std::abs(z) - 20);
}

double knoll(double x, double z) {
    return -gully(x, z);
}

nlohmann::json any_mountain_path() {
    if (any_flag()) {
        const double radius = any_number(2, 9);
        return {{"points", {{-10, 0, -35}}},
                {"pieces",
                 {{{"type", "straight"}, {"length", 50}},
                  {{"type", "turn"}, {"angle", any_number(150, 200)}, {"radius", radius}, {"bank", any_number(0, 20)}},
                  {{"type", "straight"}, {"length", 45}}}}};
    }
    nlohmann::json path{{"closed", any_flag()}, {"interpolation", any_flag() ? "linear" : "smooth"}};
    for (int i = any_whole(3, 5); i > 0; --i) {
        path["points"].push_back(
            {{"position", {any_number(-45, 45) + i, any_number(-4, 4), any_number(-45, 45) + i * i}},
             {"width", {any_number(1, 5), any_number(1, 5)}},
             {"roll", any_number(-12, 12)}});
    }
    return path;
}

TEST_F(Carving, TheGroundNeverCoversARoad) {
    check_property(24, [&] {
        const Vec3 shape(any_number(-0.5, 0.5), any_number(0, 6), any_number(9, 30));
        const int cells = any_flag() ? 5 : 40;  // 30 m apart, or under 4.
        write_grid(150, cells,
                   [&](double x, double z) { return shape.x * x + shape.y * std::sin((z + x / 3) / shape.z); });
        nlohmann::json keys{{"path", any_mountain_path()},
                            {"carve", any_number(0, 2)},
                            {"cut_slope", any_number(30, 70)},
                            {"terrain_tolerance", any_flag() ? 0.1 : 0.6}};
        const nlohmann::json extras{
            {"max_grade", any_number(5, 20)}, {"headroom", 5}, {"bridge_over", 3}, {"drape", "none"}};
        for (const auto& [key, value] : extras.items()) {
            keys[key] = any_flag() ? value : nullptr;
        }
        const Soup ground = land(keys);
        EXPECT_LT(burial(ground), 0) << keys;
        EXPECT_EQ(ground.borders(), 1);
        EXPECT_EQ(ground.area_facing_down(), 0);
        EXPECT_EQ(ground.flat_count(), 0);
    });
}

TEST_F(Carving, AHillsideGetsItsCrossSectionAndItsVolumes) {
    write_grid(100, 2, [](double x, double) { return x / 4; });
    const Soup ground = land({{"carve", 2},
                              {"carve_depth", 0},
                              {"cut_slope", degrees(std::atan(2))},
                              {"fill_slope", 45},
                              {"terrain_tolerance", 0.005}});
    EXPECT_TRUE(are_near(tops(ground, {{-20, 3}, {-6, 3}, {-5, 3}, {0, 3}, {5, 3}, {5.5, 3}, {20, 3}}),
                         {-5, -1, 0, 0, 0, 1, 5}, 0.005));
    // Each is a triangle on the half bed, whose apex is where the bank meets the hillside.
    EXPECT_NEAR(earthworks()["cut"], 100 * 5 * (5 / 4.0 * 2 / (2 - 0.25)) / 2, 1);
    EXPECT_NEAR(earthworks()["fill"], 100 * 5 * (5 / 4.0 / (1 - 0.25)) / 2, 1);
}

TEST_F(Carving, AnEmbankmentIsAPrismWithRoundedEndsAndARingIsPappuss) {
    write_grid(200, 2, level_ground);
    land({{"path", {{-20, 3, -40}, {40, 3, 40}}},
          {"drape", "none"},
          {"carve", 1},
          {"carve_depth", 0},
          {"fill_slope", 45}});
    const double whole = 100 * 8 * 3 + (2 * 100 + 2 * 8) * 3 * 3 / 2.0 + pi * 3 * 3 * 3 / 3;
    EXPECT_NEAR(earthworks()["fill"], whole, whole * 0.002);
    EXPECT_EQ(earthworks()["cut"], 0);
    write("ring.json", helix(50));
    land({{"path", "ring.json"}, {"carve", 1}, {"carve_depth", 2}});
    EXPECT_NEAR(earthworks()["cut"], full_turn * 50 * (8 + 2) * 2, 12);
}

TEST_F(Carving, TheBedFollowsTheRollPastTheWidth) {
    write_grid(120, 4, level_ground);
    const double rise = std::tan(radians(20));
    const Soup ground = land({{"carve", 2}, {"roll", 20}, {"terrain_tolerance", 0.005}});
    EXPECT_TRUE(
        are_near(tops(ground, {{-4.5, 0}, {0, 0}, {4.5, 0}}), {-4.5 * rise - 0.05, -0.05, 4.5 * rise - 0.05}, 0.005));
}

TEST_F(Carving, ABankStopsWhereItFirstMeetsTheGround) {
    write_grid(120, 24, [](double x, double) { return std::abs(x) < 20 ? 0 : 100 * x / std::abs(x); });
    EXPECT_TRUE(are_near(tops(land({{"carve", 1}}), {{-21, 0}, {21, 0}}), {-100, 100}, 0.1));
    EXPECT_EQ(earthworks()["fill"], 0);
}

TEST_F(Carving, CuttingWinsBetweenLegsAtDifferentHeights) {
    write_grid(120, 2, level_ground);
    write_scene({{"drape", "none"},
                 {"carve", 0},
                 {"carve_depth", 0},
                 {"terrain_tolerance", 0.01},
                 {"layers",
                  {{{"kind", "terrain"}, {"name", "land"}},
                   {{"kind", "extrude"}, {"profile", "flat:1"}, {"path", {{9, 8, -50}, {9, 8, 50}}}, {"carve", 0}}}}});
    EXPECT_THAT(run("build scene.json -o out.glb").err, HasSubstr("m of air under the road"));
    EXPECT_TRUE(are_near(tops(Soup("out.glb", "land"), {{2.9, 0}, {5, 0}, {9, 0}, {11.5, 0}}), {0, 2, 6, 8}, 0.04));
}

TEST_F(Carving, BridgesAndTunnelsLeaveTheGroundAloneAndEndSquare) {
    for (const auto& [relief, key, list, sign] :
         {std::tuple(&gully, "bridge_over", "bridges", -1), std::tuple(&knoll, "tunnel_under", "tunnels", 1)}) {
        write_grid(120, 6, relief);
        const Soup ground = land({{"drape", "none"}, {"carve", 1}, {key, 5}, {"terrain_tolerance", 0.01}});
        ASSERT_EQ(earthworks()[list].size(), 1);
        EXPECT_TRUE(are_near(earthworks()[list][0].get<std::vector<double>>(), {35, 65}, 1e-6));
        EXPECT_TRUE(are_near(tops(ground, {{0, 0}, {0, 14.9}, {6, 14.9}, {0, 15.1}, {0, -15.1}}),
                             {20.0 * sign, 5.1 * sign, 5.1 * sign, -0.05, -0.05}, 0.011));
        EXPECT_EQ(ground.borders(), 1);
    }
}

TEST_F(Carving, WhatDrapesKeepsToTheBedOverABridgeAndThroughATunnel) {
    write("tile.obj", sheet(1, 2));
    for (const auto& [relief, key] : {std::pair(&gully, "bridge_over"), std::pair(&knoll, "tunnel_under")}) {
        write_grid(120, 6, relief);
        const auto build = [&, own = key](const nlohmann::json& layer) {
            write_scene({{"drape", "none"}, {"carve", 1}, {own, 5}, {"layers", {layer}}});
            return "build scene.json";
        };
        for (const Vec3& post :
             places(build({{"kind", "fence"}, {"spacing", 2}, {"side", "both"}, {"offset", 0.5}, {"drape", "line"}}),
                    "post")) {
            ASSERT_NEAR(post.y, -0.05, 0.01) << post.z;
        }
        EXPECT_TRUE(are_near(model(build({{"kind", "sweep"}, {"mesh", "tile.obj"}, {"drape", "vertices"}})).levels(1),
                             {-0.05}, 1e-3));
        for (const Vec3& prop :
             places(build({{"kind", "place"}, {"spacing", 1}, {"path", {{-9, 0, 0}, {9, 0, 0}}}, {"drape", "line"}}),
                    "prop")) {
            ASSERT_NEAR(prop.y, relief(0, 0), 0.01) << prop.x;
        }
    }
}

TEST_F(Carving, TheUpperRoadAtACrossingIsABridgeAndEachKeepsItsOwnFence) {
    write_grid(400, 2, level_ground);
    write("both.obj", "v -150 0 0\nv 150 0 0\nv 0 0 -150\nv 0 0 150\nl 1 2\nl 3 4\n");
    const nlohmann::json keys{{"path", "both.obj"}, {"select", "all"}, {"headroom", 6}, {"carve", 1}};
    EXPECT_LT(burial(land(keys)), 0);
    EXPECT_EQ(earthworks()["bridge_paths"], nlohmann::json({"1"}));
    // It spans the lower bed and the 45 degree banks that would rise from that to its own height.
    EXPECT_TRUE(are_near(earthworks()["bridges"][0].get<std::vector<double>>(), {150 - 9.9, 150 + 9.9}, 0.2));
    nlohmann::json fenced = keys;
    fenced["layers"] = {{{"kind", "place"}, {"at", 150}}};
    write_scene(fenced);
    EXPECT_TRUE(are_near(places("build scene.json", "prop"), {{0, -0.05, 0}, {0, 5.97, 0}}, 0.02));
}

TEST_F(Carving, ALayerWithItsOwnPathInheritsNoRoad) {
    write_grid(120, 2, [](double, double z) { return z / 2; });
    const nlohmann::json lane{
        {"kind", "extrude"}, {"name", "road"}, {"profile", "flat:1"}, {"path", {{45, 0, -20}, {45, 0, 20}}}};
    const Soup ground = land({{"path", {{-30, 0, -10}, {-30, 0, 10}}},
                              {"max_grade", 0},
                              {"carve", 1},
                              {"layers", {lane, {{"kind", "terrain"}, {"name", "land"}}}}});
    EXPECT_TRUE(are_near(tops(ground, {{-30, 8}, {45, 8}}), {-0.05, 4}, 0.01));
    EXPECT_NEAR(Soup("out.glb", "road").bounds().size().y, 20, 0.01);
}

TEST_F(Carving, ACoarseToleranceIsTightenedToKeepTheRoadOverItsBed) {
    write_grid(120, 30, [](double, double z) { return 3 * std::sin(z / 9); });
    EXPECT_LT(burial(land({{"carve", 1}, {"max_grade", 20}, {"vertical_radius", 30}, {"tolerance", 0.5}})), 0);
    EXPECT_THAT(run("build scene.json -o out.glb").err, HasSubstr("a finer one"));
}

TEST_F(Carving, CheckMeetsTheGroundOnlyWhenAskedAndNotInATunnel) {
    write_grid(120, 6, knoll);
    write("road.json", through({{0, 0, -50}, {0, 0, 50}}));
    const std::string check =
        "check road.json --envelope 6,4 --width 6 --drape none --terrain ground.asc --report report.json";
    EXPECT_THAT(run(check).err, HasSubstr("the ground itself was not checked"));
    run(check + " --against-terrain", 3);
    const nlohmann::json clash = read_json("report.json")["warnings"].at(0);
    EXPECT_TRUE(are_near({clash["from"], clash["to"]}, {30, 70}, 0.3));
    run(check + " --against-terrain --carve 0.5");
    run(check + " --against-terrain --carve 0.5 --tunnel-under 6");
    run(check + " --against-terrain --carve 0.5 --tunnel-under 3 --roll 8 --path-scale 0.2");
    run(check + " --against-terrain --carve 0.5 --tunnel-under 3 --roll 8");
    run(check + " --against-terrain --carve 0.5 --path-scale 2");
    EXPECT_THAT(warnings(), ElementsAre("terrain", "terrain"));
    run(check + " --against-terrain --carve 0.5 --envelope 9,4", 3);
}

TEST_F(Carving, WhatCannotBeCarvedIsRefusedWithItsCure) {
    write_grid(100, 2, level_ground);
    write_line(10);
    EXPECT_THAT(run("terrain line.json --terrain ground.asc --carve 0 -o out.glb", 1).err, HasSubstr("give --width"));
    EXPECT_THAT(run("terrain --terrain ground.asc --carve 1 -o out.glb", 2).err, HasSubstr("no path"));
    EXPECT_THAT(run("extrude line.json --profile flat:1 --carve 1 -o out.glb", 2).err, HasSubstr("add --terrain"));
    EXPECT_THAT(run("terrain line.json --terrain ground.asc --cut-slope 30 -o out.glb").err,
                HasSubstr("there is no --carve"));
}

TEST_F(Carving, ALayerOfOnePathKeepsItsFlyoverAndEverySpellingOfATerrainIsCarved) {
    write_grid(400, 2, level_ground);
    write("both.obj", "v -150 0 0\nv 150 0 0\nv 0 0 -150\nv 0 0 150\nl 1 2\nl 3 4\n");
    const nlohmann::json upper{{"kind", "extrude"}, {"name", "road"}, {"profile", "flat:6"}, {"select", 1}};
    const Soup ground =
        land({{"path", "both.obj"},
              {"select", "all"},
              {"headroom", 6},
              {"carve", 1},
              {"layers",
               {upper, {{"kind", "terrain"}, {"name", "land"}, {"terrain", "./ground.asc"}, {"terrain_up", "z"}}}}});
    EXPECT_GT(ground.bounds().max.y, 5);
    EXPECT_LT(burial(ground), 0);
}

TEST_F(Carving, ARoadThatLeavesTheSharedBedWarns) {
    write_grid(120, 6, knoll);
    nlohmann::json road{{"kind", "extrude"}, {"profile", "flat:6"}, {"fit_width", true}, {"max_grade", 5}};
    land({{"max_grade", 9}, {"carve", 1}, {"layers", {road, {{"kind", "terrain"}, {"name", "land"}}}}});
    EXPECT_THAT(warnings(), ElementsAre("terrain"));
    road["carve"] = 1;
    land({{"max_grade", 9}, {"carve", 1}, {"layers", {road, {{"kind", "terrain"}, {"name", "land"}}}}});
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Carving, PostsOnASpiralRampKeepToTheirOwnLapUpOrDown) {
    write_grid(120, 2, level_ground);
    for (const double pitch : {6, -6}) {
        write("ramp.json", traced(
                               [=](double t) {
                                   return Vec3(25 * std::cos(2 * full_turn * t), 6 + pitch * (2 * t - 1),
                                               25 * std::sin(2 * full_turn * t));
                               },
                               32));
        write_scene({{"path", "ramp.json"},
                     {"drape", "none"},
                     {"carve", 1},
                     {"layers", {{{"kind", "place"}, {"count", 21}, {"drape", "line"}}}}});
        const std::vector<Vec3> posts = places("build scene.json", "prop");
        for (std::size_t i = 0; i < posts.size(); ++i) {
            ASSERT_NEAR(posts[i].y, 5.95 + pitch * (static_cast<double>(i) / 10 - 1), 0.05) << pitch << ' ' << i;
        }
    }
}

TEST_F(Carving, ACornerAndALevelCrossroadsOnASlopeAreNoBridges) {
    write_grid(200, 2, [](double x, double z) { return 0.25 * x + 0.2 * z; });
    write("roads.obj", "v -60 0 -60\nv 0 0 -60\nv 0 0 60\nv -60 0 20\nv 60 0 20\nl 1 2 3\nl 4 5\n");
    EXPECT_LT(
        burial(
            land({{"path", "roads.obj"}, {"select", "all"}, {"interpolation", "linear"}, {"width", 12}, {"carve", 1}})),
        0);
    EXPECT_THAT(earthworks()["bridges"], IsEmpty());
}

}  // namespace
}  // namespace splinecast
