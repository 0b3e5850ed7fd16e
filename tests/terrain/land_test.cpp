// The ground as output: the terrain layer, and heightmaps.
#include <fmt/core.h>

#include "support/image.hpp"
#include "support/level.hpp"
#include "support/property.hpp"
#include "terrain/ground.hpp"

namespace splinecast {
namespace {

double rolling(double x, double z) {
    return 20 + 5 * std::sin(x / 11) * std::cos(z / 17) + x / 8;
}

double plan_area(const Soup& soup) {
    double area = 0;
    for (const auto& [a, b, c] : soup.triangles) {
        area += face_normal({a.position, b.position, c.position}).y / 2;
    }
    return area;
}

class Land : public Level {
protected:
    static std::shared_ptr<const Ground> ground_in(const std::string& file, const TerrainOptions& options = {}) {
        Diagnostics unused;
        return read_terrain(file, options, unused).ground();
    }
};

TEST_F(Land, AnyGridOrMeshIsFollowedToTheToleranceWithNoCrack) {
    check_property(8, [&] {
        const int cells = any_whole(3, 60);
        const std::string file = any_flag() ? "ground.asc" : "ground.obj";
        write_grid(100, cells, rolling);
        write("ground.obj", ground(100, cells, rolling));
        const double tolerance = any_number(0.05, 0.5);
        const Soup land = model(fmt::format("terrain --terrain {} --terrain-tolerance {} --chunk-length {}", file,
                                            tolerance, any_number(30, 120)));
        const std::shared_ptr<const Ground> truth = ground_in(file);
        for (const auto& [a, b, c] : land.triangles) {
            for (const Vec3& point :
                 {(a.position + b.position) / 2.0, (a.position * 3.0 + b.position + c.position) / 5.0}) {
                ASSERT_NEAR(point.y, truth->height(in_plan(point)), tolerance);
            }
        }
        EXPECT_EQ(land.borders(), 1);
        EXPECT_NEAR(plan_area(land), 100 * 100, 1e-3);
        EXPECT_LT(land.worst_normal(), 45);
    });
}

TEST_F(Land, FlatGroundHasFewTrianglesAndACoarseOneStillHasTheBedsEdges) {
    write_grid(120, 200, [](double x, double) { return x / 10; });
    EXPECT_LE(model("terrain --terrain ground.asc").triangles.size(), 18);
    write_grid(120, 1, [](double x, double) { return x / 2; });
    const Soup ground = land({{"carve", 1}});
    EXPECT_LT(ground.triangles.size(), 400);
    EXPECT_TRUE(are_near(tops(ground, {{-3.99, 7}, {3.99, 7}}), {-0.05, -0.05}, 1e-3));
}

TEST_F(Land, NoDataIsAHole) {
    write_grid(100, 10, [](double x, double z) { return x == 0 && z == 10 ? -9999 : rolling(x, z); });
    const Soup land = model("terrain --terrain ground.asc");
    EXPECT_EQ(land.borders(), 2);
    EXPECT_NEAR(plan_area(land), 100 * 100 - 20 * 20, 1e-3);
}

TEST_F(Land, ChunksAreSquaresWithCollidersAndTheMarginCropsThem) {
    write_grid(200, 20, rolling);
    write_line(30);
    model("terrain line.json --terrain ground.asc --margin 20 --chunk-length 50 --collider godot");
    EXPECT_TRUE(is_near(Soup("out.glb", "terrain_chunk_1").bounds().size() * Vec3(1, 0, 1), {20, 0, 20}, 1e-4));
    EXPECT_TRUE(is_near(Soup("out.glb", "terrain_chunk_2").bounds().max * Vec3(1, 0, 1), {0, 0, 50}, 1e-4));
    const Soup colliders("out.glb", "-colonly");
    EXPECT_EQ(colliders.borders(), 1);
    EXPECT_NEAR(plan_area(colliders), 40 * 70, 1e-2);
    const std::size_t fine = colliders.triangles.size();
    model("terrain line.json --terrain ground.asc --margin 20 --collider godot --collider-tolerance 1");
    EXPECT_LT(Soup("out.glb", "-colonly").triangles.size(), fine / 3);
}

TEST_F(Land, ATextureSpansTheWholeTerrainOrRepeatsAndBanksHaveTheirOwnColour) {
    write_grid(200, 4, [](double x, double) { return x / 4; });
    write_line(30);
    write("map.png", grey_png(2, 2, 8, [](int, int) { return 255; }));
    const std::string job = "terrain line.json --terrain ground.asc --margin 20 --texture map.png";
    for (const Soup::Corner& corner : model(job).corners()) {  // Assimp turns V over.
        ASSERT_TRUE(is_near({corner.uv, 0}, {0.5 + corner.position.x / 200, 0.5 - corner.position.z / 200, 0}));
    }
    for (const Soup::Corner& corner : model(job + " --uv-length 4").corners()) {
        ASSERT_NEAR(corner.uv.x, corner.position.x / 4, 1e-5);
    }
    run(job + " --carve 8 --bank-color '#FF0000' --view top --size 40x70 -o top.png");
    const Png picture(read("top.png"));
    EXPECT_LT(picture.at(0.5 - 9.5 / 42, 0.5).y, 50);
    EXPECT_GT(picture.at(0.5, 0.5).y, 150);
    EXPECT_GT(picture.at(0.1, 0.5).y, 150);
}

TEST_F(Land, AMeshKeepsItsMaterialsItsUvsAndItsCliff) {
    write("step.mtl", "newmtl low\nKd 1 0 0\nnewmtl high\nKd 0 1 0\nnewmtl rock\nKd 0 0 1\n");
    write("step.obj",
          "mtllib step.mtl\nv -50 0 -50\nv -50 0 50\nv 20 0 50\nv 20 0 -50\nv 20 8 -50\nv 20 8 50\nv 50 8 50\n"
          "v 50 8 -50\nvt 0 0\nvt 0 1\nvt 1 1\nvt 1 0\nusemtl low\nf 1/1 2/2 3/3 4/4\n"
          "usemtl high\nf 5/1 6/2 7/3 8/4\nusemtl rock\nf 4/1 3/2 6/3 5/4\n");
    const Soup ground = land({{"terrain", "step.obj"}, {"carve", 1}, {"carve_depth", 1}});
    EXPECT_EQ(ground.borders(), 1);
    EXPECT_LT(ground.triangles.size(), 500);
    EXPECT_TRUE(are_near(tops(ground, {{0, 0}, {19.98, 0}, {20.02, 0}}), {-1, 0, 8}, 1e-3));
    for (const auto& [a, b, c] : ground.triangles) {
        const Vec3 middle = (a.position + b.position + c.position) / 3.0;
        const double wanted = middle.x < 20 ? (middle.x + 50) / 70 : (middle.x - 20) / 30;
        ASSERT_NEAR((a.uv + b.uv + c.uv).x / 3, std::abs(a.normal.x) > 0.9 ? middle.y / 8 : wanted, 1e-3) << middle.x;
    }
    EXPECT_TRUE(mentions(read("out.glb"), {R"("low")", R"("high")", R"("rock")"}));
}

TEST_F(Land, ASmallSurveyFarFromZeroKeepsItsPlace) {
    write("far.asc", "ncols 2 nrows 2 xllcenter 500000 yllcenter 4000000 cellsize 0.5 1 1 1 1");
    run("terrain --terrain far.asc -o out.obj");
    EXPECT_THAT(read("out.obj"), HasSubstr("v 500000.5 1 -4000000.5\n"));
}

TEST_F(Land, AZUpMeshIsStoodUp) {
    write("survey.obj", "v 0 0 1\nv 10 0 1\nv 10 20 3\nv 0 20 3\nf 1 2 3 4\n");
    EXPECT_TRUE(is_near(model("terrain --terrain survey.obj --terrain-up z").bounds(), {{0, 1, -20}, {10, 3, 0}}));
}

TEST_F(Land, TheBytesAreTheSameOnAnyNumberOfThreads) {
    write_grid(150, 50, rolling);
    write("bend.json", hairpin(180, 5, 40));
    write_scene(
        {{"path", "bend.json"}, {"max_grade", 8}, {"carve", 1}, {"bridge_over", 1}, {"heightmap", "carved.r16"}});
    const auto bytes = [&](int threads) {
        run(fmt::format("build scene.json -o out.glb --report report.json --threads {}", threads));
        return read("out.glb") + read("report.json") + read("carved.r16");
    };
    EXPECT_TRUE(bytes(1) == bytes(5));
}

TEST_F(Land, ATerrainPastTheLimitIsRefusedWithItsCure) {
    write_grid(150, 50, rolling);
    EXPECT_THAT(run("terrain --terrain ground.asc --max-triangles 300 -o out.glb", 1).err, HasSubstr("--margin"));
}

TEST_F(Land, AHeightmapOfAnyFormatAndSizeNeverCoversTheRoad) {
    write("hills.png", grey_png(21, 21, 16, [](int column, int row) {
              return static_cast<int>(1000 * rolling(7.5 * column, 7.5 * row));
          }));
    write("bend.json", hairpin(160, 9, 40));
    const TerrainOptions size{{150, 65.535, 150}};
    const std::shared_ptr<const Ground> old = ground_in("hills.png", size);
    for (const std::string output : {"a.png", "b.r16", "c.asc", "d.png --heightmap-size 97"}) {
        const Soup road = model(
            "extrude bend.json --profile flat:6 --width 6 --roll 6 --max-grade 9 --carve 0.5 --terrain hills.png "
            "--terrain-size 150,65.535,150 --strict --heightmap " +
            output);
        const std::shared_ptr<const Ground> carved = ground_in(output.substr(0, 5), size);
        double least_gap = infinity;
        for (const Soup::Corner& corner : road.corners()) {
            least_gap = std::min(least_gap, corner.position.y - carved->height(in_plan(corner.position)));
        }
        EXPECT_NEAR(least_gap, 0.07, 0.04) << output;
        EXPECT_NEAR(carved->height({-75, -75}), old->height({-75, -75}), 1e-5) << output;
    }
}

TEST_F(Land, AHeightmapThatCannotHoldTheGroundSaysSo) {
    write("black.png", grey_png(5, 3, 8, [](int, int) { return 0; }));
    write("low.json", through({{0, -2, -9}, {0, -2, 9}}));
    write("high.json", through({{0, 7, -9}, {0, 7, 9}}));
    const std::string job =
        " --terrain black.png --terrain-size 40,5,40 --drape none --carve 3 -o out.glb --heightmap ";
    EXPECT_THAT(run("terrain low.json" + job + "out.png", 1).err, HasSubstr("2.05 m below black"));
    EXPECT_THAT(run("terrain low.json" + job + "out.r16", 1).err, HasSubstr("--heightmap-size"));
    run("terrain high.json" + job + "out.png --strict", 3);
    run("terrain high.json" + job + "black.png", 1);
    EXPECT_THAT(listing(), ElementsAre("black.png", "high.json", "low.json"));
    write_grid(100, 4, rolling);
    EXPECT_THAT(run("terrain --terrain ground.asc -o out.glb --heightmap out.png").err,
                HasSubstr("black is 8 m and white is 32 m"));
}

TEST_F(Land, AGroundWithNextToNoAreaIsRefused) {
    write("upright.obj", "v 0 0 0\nv 100 0 0.000002\nv 100 100 0\nf 1 2 3\n");
    EXPECT_THAT(run("terrain --terrain upright.obj -o out.glb", 1).err, HasSubstr("--terrain-up"));
}

}  // namespace
}  // namespace splinecast
