// A sweep's variants, end pieces, welding and width.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Tiles : public Workspace {
protected:
    Tiles() {
        write_line(10);
        write("block.obj", box({-0.5, 0, 0}, {0.5, 2, 3}));
    }
};

TEST_F(Tiles, VariantsKeepTheirLengthsAndShareOneStretch) {
    write("a.obj", sheet(2, 1));
    write("b.obj", sheet(2, 3));
    const Soup mesh = model("sweep line.json a.obj b.obj --to 8.1");
    EXPECT_TRUE(are_near(mesh.levels(2), {0, 1.0125, 4.05, 5.0625, 8.1}));
    EXPECT_EQ(mesh.borders(), 1);
    EXPECT_TRUE(are_near(model("sweep line.json a.obj b.obj --fit cut").levels(2), {0, 1, 4, 5, 8, 9, 10}));
}

TEST_F(Tiles, EndPiecesKeepTheirTrueLengthOnEveryRun) {
    write("tile.obj", sheet(2, 2));
    write("cap.obj", sheet(2, 0.5));
    EXPECT_TRUE(are_near(model("sweep line.json tile.obj --start cap.obj --end cap.obj --gap 3.2,7").levels(2),
                         {0, 0.5, 2.7, 3.2, 7, 7.5, 9.5, 10}));
    EXPECT_TRUE(
        are_near(model("sweep line.json tile.obj --end cap.obj --fit whole --to 5.5").levels(2), {0, 2, 4, 4.5}));
}

TEST_F(Tiles, FlatCapsCloseATubeOnEitherSide) {
    const std::string block = read("block.obj");
    const std::string vertices = block.substr(0, block.find('f'));
    write("tube.obj", vertices + block.substr(block.find("f -8 -7 -3 -4")));
    write("start.obj", vertices + "f 4 3 2 1\n");
    write("end.obj", vertices + "f 5 6 7 8\n");
    write("hill.json", helix(20, 9, 0.2));
    const Soup rails = model("sweep hill.json tube.obj --start start.obj --end end.obj --side both --offset 2");
    EXPECT_TRUE(rails.is_watertight());
    EXPECT_GT(rails.volume(), 100);
}

TEST_F(Tiles, WeldingGivesOneSolidWithEveryFit) {
    write("corner.json", through({{0, 0, 0}, {10, 0, 0}, {10, 0, 10}}, Interpolation::linear));
    write("yard.json", through({{0, 0, 0}, {10, 0, 0}, {10, 0, 10}, {0, 0, 10}}, Interpolation::linear, true));
    for (const auto& [job, length] : {std::pair{"corner.json", 20},
                                      {"corner.json --fit cut", 20},
                                      {"corner.json --fit whole", 18},
                                      {"corner.json --gap 2,5", 17},
                                      {"yard.json", 40},
                                      {"yard.json --fit cut", 40}}) {
        const Soup wall = model(fmt::format("sweep {} block.obj --weld", job));
        EXPECT_TRUE(wall.is_watertight()) << job;
        EXPECT_NEAR(wall.volume(), 2 * length, 1e-3) << job;
    }
}

TEST_F(Tiles, WeldingKeepsAFaceThatItsNeighbourDoesNotCover) {
    write("low.obj", box({-0.5, 0, 0}, {0.5, 1, 2}));
    const Soup wall = model("sweep line.json block.obj low.obj --weld");
    EXPECT_THAT(wall.open_edges(), IsEmpty());
    EXPECT_NEAR(wall.volume(), 16, 1e-4);
}

TEST_F(Tiles, AClippedPipeIsClosedRoundItsBore) {
    std::string pipe;
    for (const double half : {2.0, 1.0}) {
        pipe += box({-half, -half, 0}, {half, half, 3}).substr(0, box({-half, -half, 0}, {half, half, 3}).find('f'));
    }
    for (int i = 1; i <= 4; ++i) {
        const int j = i % 4 + 1;
        pipe += fmt::format("f {0} {1} {3} {2}\nf {4} {6} {7} {5}\nf {0} {4} {5} {1}\nf {2} {3} {7} {6}\n", i, j, i + 4,
                            j + 4, i + 8, j + 8, i + 12, j + 12);
    }
    write("pipe.obj", pipe);
    const Soup mesh = model("sweep line.json pipe.obj --fit cut --weld");
    EXPECT_TRUE(mesh.is_watertight());
    EXPECT_NEAR(mesh.area(), 240 + 24, 1e-4);
}

TEST_F(Tiles, FitTheWidthAndLeaveTheirEdgesAlone) {
    write("wide.json", R"([{"position": [0,0,0], "width": [7, 3], "scale": [9, 1]}, [0,0,10]])");
    write("lanes.obj", sheet(4, 2, 4));
    write("plain.obj", sheet(3, 2));
    EXPECT_TRUE(are_near(model("sweep wide.json lanes.obj --fit-width").levels(0), {-3, -0.5, 2, 4.5, 7}));
    EXPECT_TRUE(
        are_near(model("sweep wide.json lanes.obj plain.obj --fit-width --keep-edges 1").levels(0), {-3, -2, 2, 6, 7}));
    EXPECT_TRUE(are_near(model("extrude wide.json --profile rect:2,1 --fit-width --keep-edges 0.5").levels(0),
                         {-3, -2.5, 6.5, 7}));
}

TEST_F(Tiles, FollowAChangingWidthToTolerance) {
    write("flare.json", R"([{"position": [0,0,0], "width": [2, 2]}, {"position": [0,0,20], "width": [8, 2]}])");
    write("tile.obj", sheet(4, 20));
    const Soup road = model("sweep flare.json tile.obj --fit-width --keep-edges 0.5");
    EXPECT_EQ(road.borders(), 1);
    for (const auto& [from, to] : road.open_edges()) {
        const Vec3 middle = (from + to) / 2.0;
        EXPECT_TRUE(from.z == to.z || middle.x == -2 || std::abs(middle.x - 2 - 6 * ease(middle.z / 20)) < 0.01);
    }
}

TEST_F(Tiles, HoldTheirToleranceWhereTheyFlareIntoAMitre) {
    write("flare.json",
          R"({"interpolation": "linear", "points": [[0,0,0], {"position": [0,0,20], "scale": 2}, [20,0,20]]})");
    write("tile.obj", sheet(6, 10));
    const auto exact = model("sweep flare.json tile.obj --tolerance 0.0005").open_edges();
    const auto coarse = model("sweep flare.json tile.obj").open_edges();
    for (const auto& edge : exact) {
        double nearest = infinity;
        for (const auto& [from, to] : coarse) {
            const double share = std::clamp(glm::dot(edge[0] - from, to - from) / squared_length(to - from), 0.0, 1.0);
            nearest = std::min(nearest, glm::distance(edge[0], from + (to - from) * share));
        }
        ASSERT_LT(nearest, 0.0105);
    }
}

}  // namespace

}  // namespace splinecast
