#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Clearance : public Workspace {
protected:
    Clearance() { write_line(50); }

    /// The two ends of each.
    [[nodiscard]] std::vector<double> clashes(const std::string& arguments) const {
        const int status = shell("splinecast check " + arguments + " --report report.json").status;
        const nlohmann::json report = read_json("report.json");
        std::vector<double> ends;
        for (const nlohmann::json& warning : report["warnings"]) {
            EXPECT_EQ(warning["kind"], "clash");
            ends.insert(ends.end(), {warning["from"].get<double>(), warning["to"].get<double>()});
        }
        EXPECT_EQ(status, ends.empty() ? 0 : 3);
        return ends;
    }
};

TEST_F(Clearance, FindsBothStretchesOfACrossing) {
    for (const double height : {0.0, 2.9, 3.1}) {
        write("cross.json", through({{0, 0, -20}, {0, 0, 20}, {20, height, 20}, {20, height, 0}, {-20, height, 0}},
                                    Interpolation::linear));
        const double second = 80 + std::hypot(20, height);
        EXPECT_TRUE(are_near(clashes("cross.json --envelope 4,3"),
                             height < 3 ? std::vector{18.0, 22.0, second - 2, second + 2} : std::vector<double>(),
                             0.02));
    }
}

TEST_F(Clearance, CountsAClashAcrossTheStartOnceAndNamesItsNode) {
    write("ring.json", helix(20));
    write("things.obj", "o gate\n" + box({19, 0, -1}, {21, 1, 1}) + "o far shed\n" + box({90, 0, 0}, {91, 1, 1}));
    EXPECT_TRUE(are_near(clashes("ring.json --envelope 4,3 --against things.obj"), {40 * pi - 1.05, 1.05}, 0.05));
    EXPECT_THAT(read("report.json"), AllOf(HasSubstr("'gate' in things.obj"), Not(HasSubstr("shed"))));
    write("block.obj", box({-1, 0, -1}, {1, 1, 1}));
    run("place line.json block.obj --at 10 --at 30 --name rock -o rocks.glb");
    EXPECT_TRUE(mentions(run("check line.json --envelope 4,3 --against rocks.glb", 3).err,
                         {"'rock_prop_0' in rocks.glb", "'rock_prop_1' in"}));
}

TEST_F(Clearance, APathIsClearOfItsOwnRoadAtARolledCorner) {
    write(
        "corner.json",
        R"({"interpolation": "linear", "points": [{"position": [0,0,0], "roll": 11}, {"position": [20,0,0], "roll": 16}, [20,0,-2]]})");
    run("extrude corner.json --profile flat:4 -o road.glb");
    EXPECT_THAT(clashes("corner.json --envelope 4,2 --against road.glb"), IsEmpty());
    run("extrude corner.json --profile flat:4 --offset 0,0.3 -o road.glb");
    EXPECT_THAT(clashes("corner.json --envelope 4,2 --against road.glb"), Not(IsEmpty()));
}

TEST_F(Clearance, MeasuresHeadroomOnAHelix) {
    write("ramp.json", helix(4, 3, 2));
    EXPECT_THAT(clashes("ramp.json --envelope 2,2.9"), IsEmpty());
    EXPECT_EQ(clashes("ramp.json --envelope 2,3.05").size(), 2);
}

TEST_F(Clearance, PassesTheInsideOfACornerButNotARoadThatDoublesBack) {
    for (const double angle : {30, 90, 150, 170}) {
        write("bend.json",
              through({{0, 0, -60}, {0, 0, 0}, {60 * std::sin(radians(angle)), 0, 60 * std::cos(radians(angle))}},
                      Interpolation::linear));
        EXPECT_THAT(clashes("bend.json --envelope 4,3"), IsEmpty()) << angle;
    }
    write("yard.json", through({{0, 0, 0}, {0, 0, 40}, {9, 0, 40}}, Interpolation::linear, true));
    EXPECT_THAT(clashes("yard.json --envelope 2,3"), IsEmpty());
    for (const double apart : {0, 3}) {
        write("back.json", through({{0, 0, 0}, {0, 0, 40}, {apart, 0, 40}, {apart, 0, 0}}, Interpolation::linear));
        const std::vector<double> found = clashes("back.json --envelope 4,3");
        EXPECT_TRUE(are_near({found.at(0), found.back()}, {0, 80 + apart}, 0.02));
    }
}

TEST_F(Clearance, FindsAnObstacleInsideItOrAroundIt) {
    write("cone.obj", box({-0.1, 0.5, 20}, {0.1, 0.7, 21}));
    write("hill.obj", box({-9, -9, 30}, {9, 9, 40}));
    write("wall.obj", box({2, 0, 0}, {3, 5, 50}));
    write("floor.obj", sheet(9, 50));
    EXPECT_TRUE(are_near(clashes("line.json --envelope 4,3 --against floor.obj cone.obj wall.obj --against hill.obj"),
                         {20, 21, 30, 40}, 1e-4));
    EXPECT_THAT(clashes("line.json --envelope 4,3 --to 29 --offset 0,0.8 --against cone.obj hill.obj"), IsEmpty());
    EXPECT_TRUE(mentions(run("check line.json --envelope 4.1,3 --against wall.obj", 3).err, {"[clash]", "wall.obj"}));
}

TEST_F(Clearance, LapsThatLieOnEachOtherAreOneClash) {
    write("laps.json", helix(40, 0.001, 3));
    EXPECT_TRUE(are_near(clashes("laps.json --envelope 2,2"), {0, 3 * 40 * full_turn}, 0.05));
}

TEST_F(Clearance, RollsWithThePath) {
    write("post.obj", box({-3.1, 0, 20}, {-2.9, 1, 21}));
    EXPECT_THAT(clashes("line.json --envelope 1,4 --against post.obj"), IsEmpty());
    EXPECT_TRUE(are_near(clashes("line.json --envelope 1,4 --roll 90 --against post.obj"), {20, 21}, 1e-4));
    EXPECT_THAT(clashes("line.json --envelope 1,4 --roll 90 --upright --against post.obj"), IsEmpty());
}

TEST_F(Clearance, PassesItsFloorAtACornerOnASlope) {
    write("bend.json", through({{0, 0, 0}, {0, 2, 20}, {20, 4, 20}}, Interpolation::linear));
    run("extrude bend.json --profile flat:3 -o floor.glb");
    EXPECT_THAT(clashes("bend.json --envelope 2,2 --against floor.glb"), IsEmpty());
}

TEST_F(Clearance, LeansWithTheGroundWhenDrapedByVertex) {
    write("slope.obj", ground(200, 1, [](double x, double) { return x / 10; }));
    write("rock.obj", box({4, 2.1, 20}, {4.5, 2.3, 21}));
    EXPECT_TRUE(
        are_near(clashes("line.json --envelope 10,2 --terrain slope.obj --drape vertices --against slope.obj rock.obj"),
                 {20, 21}, 1e-4));
}

TEST_F(Clearance, AnyRoadIsAFloorForItsOwnEnvelope) {
    check_property(5, [&] {
        write("road.json", any_road(any_flag()));
        run("extrude road.json --profile flat:5 -o road.glb");
        EXPECT_THAT(clashes("road.json --envelope 4,3 --against road.glb"), IsEmpty());
        EXPECT_THAT(clashes("road.json --envelope 4,3 --offset 0,-0.05 --against road.glb"), Not(IsEmpty()));
    });
}

}  // namespace
}  // namespace splinecast
