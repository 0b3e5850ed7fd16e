#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "mesh/processing/triangulate.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using Extrude = Workspace;

TEST_F(Extrude, MakesAStraightWallOfTwelveTriangles) {
    write_line(100);
    const Soup wall = model("extrude line.json --profile rect:1,2");
    EXPECT_EQ(wall.triangles.size(), 12);
    EXPECT_TRUE(wall.is_watertight());
    EXPECT_TRUE(is_near(wall.bounds(), {{-0.5, 0, 0}, {0.5, 2, 100}}));
    EXPECT_LT(wall.worst_normal(), 1e-4);
    EXPECT_EQ(model("extrude line.json --profile rect:1,2 --no-caps").borders(), 2);
    EXPECT_TRUE(is_near(model("extrude line.json --profile flat:3").triangles[0][0].normal, y_axis));
}

TEST_F(Extrude, KeepsItsThicknessThroughCornersInSpace) {
    write("pipe.json",
          through({{0, 0, 0}, {10, 0, 0}, {10, 10, 0}, {10, 10, 10}, {16, 18, 10}}, Interpolation::linear));
    const Soup pipe = model("extrude pipe.json --profile circle:1,24 --frame minimal");
    EXPECT_TRUE(pipe.is_watertight());
    EXPECT_NEAR(pipe.volume(), 40 * 12 * std::sin(pi / 12), 1e-3);
}

TEST_F(Extrude, BevelsAVerySharpCorner) {
    write("spike.json", through({{0, 0, 0}, {0, 0, 20}, {3, 0, 0}}, Interpolation::linear));
    const Soup wall = model("extrude spike.json --profile rect:1,1");
    EXPECT_THAT(wall.open_edges(), IsEmpty());
    EXPECT_LT(wall.bounds().max.z, 20.5);
    write("beside.json", R"({"closed": true, "interpolation": "linear", "points": [[0,0],[1,0],[1,1],[0,1]]})");
    EXPECT_TRUE(model("extrude spike.json --profile beside.json").is_watertight());
}

TEST_F(Extrude, RunsItsTextureOnceRoundAndInWholeRepeatsRoundARing) {
    write("ring.json", helix(10));
    const auto most_uv = [&](const std::string& options) {
        run("extrude ring.json --profile circle:1 --uv-length 4 -o out.obj " + options);
        Vec2 most(0);
        for (const Soup::Corner& corner : Soup("out.obj").corners()) {
            most = glm::max(most, Vec2(corner.uv.x, 1 - corner.uv.y));
        }
        return Vec3(most, 0);
    };
    EXPECT_TRUE(is_near(most_uv(""), {1, 16, 0}, 1e-5));
    EXPECT_TRUE(is_near(most_uv("--open --no-caps"), {1, 5 * pi, 0}, 1e-5));
    EXPECT_TRUE(is_near(most_uv("--count 7"), {1, 7, 0}, 1e-5));
    EXPECT_TRUE(is_near(most_uv("--fit whole --no-caps"), {1, 15, 0}, 1e-5));
    const Soup torus = model("extrude ring.json --profile circle:1");
    EXPECT_TRUE(torus.is_watertight());
    for (const Soup::Corner& corner : torus.corners()) {
        ASSERT_TRUE(
            is_near(corner.position - corner.normal, glm::normalize(corner.position * Vec3(1, 0, 1)) * 10.0, 1e-3));
    }
}

TEST_F(Extrude, TakesAConcaveProfileEitherWayRound) {
    write_line(10);
    for (const char* points :
         {"[0,0],[3,0],[3,2],[2,2],[2,1],[1,1],[1,2],[0,2],[0,1]", "[0,2],[1,2],[1,1],[2,1],[2,2],[3,2],[3,0],[0,0]"}) {
        write("p.json", fmt::format(R"({{"closed": true, "interpolation": "linear", "points": [{}]}})", points));
        const Soup channel = model("extrude line.json --profile p.json");
        EXPECT_TRUE(channel.is_watertight());
        EXPECT_NEAR(channel.volume(), 50, 1e-4);
        EXPECT_NEAR(channel.area(), 130, 1e-4);
        EXPECT_LT(channel.worst_normal(), 1e-4);
    }
}

TEST_F(Extrude, ShadesADrawnProfileSmoothlyBetweenItsCorners) {
    write_line(1);
    write("arch.svg", "<svg><path d='M-1 0A1 1 0 0 1 1 0z'/></svg>");
    const Soup arch = model("extrude line.json --profile arch.svg");
    EXPECT_NEAR(arch.volume(), pi / 2, 0.01);
    EXPECT_NEAR(arch.bounds().max.y, 1, 1e-6);
    EXPECT_NEAR(arch.worst_normal(), 5, 0.01);
}

TEST_F(Extrude, RefusesAProfileThatIsNoShape) {
    write_line(1);
    write("bow.json", R"({"closed": true, "interpolation": "linear", "points": [[0,0],[2,1],[2,0],[0,2]]})");
    write("tall.json", "[[0,0,0],[1,1,0]]");
    EXPECT_TRUE(
        mentions(run("extrude line.json --profile bow.json -o out.glb", 1).err, {"bow.json", "crosses itself"}));
    EXPECT_TRUE(mentions(run("extrude line.json --profile tall.json -o out.glb", 1).err, {"tall.json", "[x, y]"}));
    for (const char* options : {"rect:1", "rect:1,-1", "circle:1,2", "circle", "square:1.5", "flat:1 --color red"}) {
        run(fmt::format("extrude line.json -o out.glb --profile {}", options), 2);
    }
}

TEST_F(Extrude, TakesAColourAndATexture) {
    write_line(1);
    write("road.png", read(project() / "samples/road.png"));
    run("extrude line.json --profile flat:1 --color '#FF8000' --texture road.png -o out.gltf");
    validate("out.gltf");
    const std::vector<double> colour = read_json("out.gltf")["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"];
    EXPECT_TRUE(are_near(colour, {1, 0.2158605, 0, 1}));
    EXPECT_EQ(read("out_0.png"), read("road.png"));
    EXPECT_THAT(run("extrude line.json --profile flat:1 --texture line.json -o out.glb", 1).err,
                HasSubstr("not an image"));
}

TEST_F(Extrude, StandsUprightOnSlopesBanksAndCorners) {
    write("hill.json",
          R"({"interpolation": "linear", "points": [[0,0,0], {"position": [0,3,6], "roll": 30}, [8,3,6]]})");
    const Soup wall = model("extrude hill.json --profile rect:1,2 --upright");
    EXPECT_TRUE(wall.is_watertight());
    EXPECT_TRUE(is_near(wall.bounds(), {{-0.5, 0, 0}, {8, 5, 6.5}}));
    EXPECT_NEAR(wall.volume(), 28, 0.02);
}

TEST(Triangulation, FillsAnyStarWithHolesExactly) {
    check_property(100, [] {
        std::vector<Vec2> points;
        std::vector<Loop> loops;
        double area = 0;
        for (const auto& [centre, radius] :
             {std::pair{Vec2(0), 10.0}, {Vec2(2, 0), -1.0}, {Vec2(-2, 0), -1.0}, {Vec2(2, 2.5), -1.0}}) {
            Loop& loop = loops.emplace_back();
            const int count = any_whole(12, 20);
            for (int i = 0; i < count; ++i) {
                const double angle = std::copysign(full_turn, radius) * i / count;
                loop.push_back(static_cast<Index>(points.size()));
                points.push_back(centre + Vec2(std::cos(angle), std::sin(angle)) * radius * any_number(0.5, 1));
            }
            area += signed_area(points, loop);
        }
        const std::vector<Index> corners = triangulate(points, loops);
        ASSERT_EQ(corners.size(), 3 * (points.size() + 4));
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            area -= std::abs(signed_area(points, {corners[i], corners[i + 1], corners[i + 2]}));
        }
        EXPECT_NEAR(area, 0, 1e-9);
    });
}

TEST_F(Extrude, StandsUprightThroughASharpCornerAtTheStartOfARing) {
    write("yard.json", through({{0, 0, 0}, {0, 1, 30}, {9, 0, 30}}, Interpolation::linear, true));
    EXPECT_TRUE(model("extrude yard.json --profile rect:0.2,1 --upright --gap 10,12").is_watertight());
}

}  // namespace

}  // namespace splinecast
