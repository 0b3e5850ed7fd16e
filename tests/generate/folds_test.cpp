// Meshes that are wider than their bends.
#include <numbers>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/property.hpp"
#include "support/survey.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

/// Of a ribbon that reaches `reach` to each side of a hairpin, which is tighter than that.
double trimmed_area(double angle, double radius, double leg, double reach) {
    const double turn = radians(angle);
    return 4 * reach * leg + std::pow(radius + reach, 2) * turn / 2 - std::pow(reach - radius, 2) * std::tan(turn / 2);
}

class Folds : public Workspace {
protected:
    Folds() {
        write("lanes.obj", sheet(10, 2, 5));
        write("slab.obj", box({-5, 0, 0}, {5, 1, 3}));
    }

    /// Without the validator, which takes longer than the job.
    [[nodiscard]] Soup quick_model(const std::string& job) const {
        run(job + " -o out.glb --report report.json");
        return Soup("out.glb");
    }

    static void write_corners(const std::vector<Vec2>& corners, bool closed = false) {
        std::vector<Vec3> points;
        std::ranges::transform(corners, std::back_inserter(points), [](const Vec2& at) { return Vec3(at.x, 0, at.y); });
        write("path.json", through(points, Interpolation::linear, closed));
    }

    /// A flat road and a solid one, each swept and extruded, all have this area in plan and no fault.
    void expect_area(double area, double within, const std::string& options = "") const {
        for (const char* job : {"extrude path.json --profile flat:10 ", "sweep path.json lanes.obj "}) {
            const Soup road = quick_model(job + options);
            EXPECT_NEAR(road.area(), area, within) << job;
            EXPECT_LT(road.area_facing_down() + Survey(road).doubled_area(), 1e-4) << job;
            EXPECT_EQ(road.borders(), 1) << job;
            EXPECT_EQ(road.flat_count(), 0) << job;
        }
        for (const char* job : {"extrude path.json --profile rect:10,1 ", "sweep path.json slab.obj --weld "}) {
            const Soup solid = quick_model(job + options);
            EXPECT_TRUE(solid.is_watertight()) << job;
            EXPECT_NEAR(solid.volume(), area, within) << job;
            EXPECT_NEAR(solid.area_facing_down(), area, within) << job;
            EXPECT_EQ(solid.flat_count(), 0) << job;
        }
    }
};

TEST_F(Folds, AreTrimmedToTheirTrueArea) {
    for (const auto& [angle, radius] : {std::pair{90.0, 2.0}, {20.0, 0.5}, {160.0, 3.0}, {90.0, 0.01}, {120.0, 4.9}}) {
        SCOPED_TRACE(fmt::format("{} {}", angle, radius));
        write("path.json", hairpin(angle, radius));
        expect_area(trimmed_area(angle, radius, 20, 5), 0.2);
        EXPECT_THAT(warnings(), ElementsAre("fold"));
    }
}

TEST_F(Folds, AreKeptIfAskedAndStillReported) {
    write("path.json", hairpin(90, 2));
    EXPECT_GT(model("sweep path.json lanes.obj --keep-folds").area_facing_down(), 6);
    const nlohmann::json kept = read_json("report.json")["warnings"].at(0);
    model("sweep path.json lanes.obj --chunk-length 5 --collider plain");
    const nlohmann::json trimmed = read_json("report.json")["warnings"].at(0);
    EXPECT_TRUE(are_near({kept["from"], kept["to"], trimmed["from"], trimmed["to"]}, {20, 20 + pi, 20, 20 + pi}, 1e-3));
    EXPECT_THAT(Soup("out.glb", "_collider").area(), testing::DoubleNear(trimmed_area(90, 2, 20, 5), 1));
    EXPECT_EQ(Soup("out.glb", "_collider").borders(), 1);
}

TEST_F(Folds, MeetBetweenParallelLegsAndAtTheCentreOfARing) {
    write("path.json", hairpin(180, 2));
    expect_area(2 * 20 * 7 + 49 * pi / 2, 0.2);
    write("path.json", helix(2));
    expect_area(49 * pi, 0.4);
    std::vector<Vec3> nearly_round;
    nearly_round.reserve(24);
    for (int i = 0; i < 24; ++i) {
        nearly_round.emplace_back(3 * std::cos(i * pi / 12), 0, 3 * std::sin(i * pi / 12));
    }
    write("path.json", through(nearly_round, Interpolation::smooth, true));
    expect_area(64 * pi, 0.4);
}

TEST_F(Folds, LeaveOneRoadWhereThePathReturnsAlongItself) {
    write_corners({{0, 0}, {0, 20}, {0, 5}});
    expect_area(200, 1e-3);
}

TEST_F(Folds, MakeAChamferOrAJogNoWorseThanACorner) {
    write_corners({{0, 0}, {0, 19.9}, {0.1, 20}, {20, 20}});
    const double cut_off = std::pow(10 + 0.1 - 5 * std::numbers::sqrt2, 2) / 2;
    expect_area(400 - cut_off, 1e-3);
    write_corners({{0, 0}, {0, 20}, {0.5, 20}, {0.5, 40}});
    expect_area(405, 1e-3);
}

TEST_F(Folds, KeepTheWedgeOutsideABevelAndTrimItsInside) {
    const double turn = radians(140);
    write_corners({{0, 0}, {0, 60}, {60 * std::sin(turn), 60 + 60 * std::cos(turn)}});
    expect_area(1200 - 25 * std::tan(turn / 2) + 12.5 * std::sin(turn), 1e-2, "--strict");
}

TEST_F(Folds, AreTrimmedAcrossTheStartOfARing) {
    write_corners({{0.1, 0}, {60, 0}, {60, 60}, {0, 60}, {0, 0.1}}, true);
    const Soup road = model("extrude path.json --profile flat:10 --chunk-length 25");
    EXPECT_NEAR(road.area(), 70 * 70 - 50 * 50 - std::pow(10.1 - 5 * std::numbers::sqrt2, 2) / 2, 1e-2);
    EXPECT_EQ(road.borders(), 2);
    EXPECT_TRUE(model("sweep path.json slab.obj --weld").is_watertight());
}

TEST_F(Folds, KeepEachPlaceAtItsOwnHeightAndTexture) {
    write("path.json", hairpin(90, 2));
    write("roof.json", R"({"interpolation": "linear", "points": [[-5, 0], [0, 1], [5, 0]]})");
    const Soup roof = model("extrude path.json --profile roof.json");
    const Survey survey(roof);
    // Both legs, up to the crease between them, which runs from (2, 20) to (5, 17).
    for (const auto& [place, left] : {std::pair{Vec3(1, 0, 19), 1.0},
                                      {Vec3(3.5, 0, 18), 3.5},
                                      {Vec3(4, 0, 18.5), 3.5},
                                      {Vec3(4.8, 0, 17.1), 4.8}}) {
        const std::vector<Soup::Corner> hits = survey.hits(place);
        ASSERT_EQ(hits.size(), 1);
        EXPECT_NEAR(hits[0].position.y, 1 - left / 5, 1e-3);
        EXPECT_NEAR(hits[0].uv.x, 0.5 + left / 10, 1e-3);
    }
    EXPECT_LT(roof.worst_normal(), 10);
}

TEST_F(Folds, CloseOnASlopeWithoutMovingTheLine) {
    const Path path = load("path.json", hairpin(120, 2, 20, 1));
    const Soup road = model("extrude path.json --profile flat:10");
    const Survey survey(road);
    EXPECT_EQ(road.borders(), 1);
    EXPECT_LT(road.area_facing_down() + survey.doubled_area(), 1e-4);
    for (int i = 1; i < 100; ++i) {
        const Frame frame = path.frame_at(path.length() * i / 100);
        EXPECT_NEAR(survey.hits(frame.position).at(0).position.y, frame.position.y, 0.02) << i;
        EXPECT_NEAR(survey.hits(frame.position - frame.left * 4.0).at(0).position.y, frame.position.y, 0.02) << i;
    }
}

TEST_F(Folds, LetNoArmSlipThroughACreaseInTheGround) {
    write("hills.obj", ground(300, 30, [](double x, double z) { return 2 * std::sin(x / 17) * std::cos(z / 23); }));
    write("path.json", R"({"interpolation": "linear", "points": [{"position": [0, 0, 0], "width": 8, "roll": 0},
        {"position": [0, 0, 25], "width": 7.898, "roll": -3.26}, {"position": [3.814, 0, 28.119], "width": 8.152,
        "roll": -2.58}, {"position": [-17.802, 0, 40.68], "width": 7.152, "roll": -4.77}]})");
    const Soup road = quick_model("sweep path.json lanes.obj --fit-width --tolerance 0.03 --terrain hills.obj");
    EXPECT_LT(road.area_facing_down() + Survey(road).doubled_area(), 1e-4);
}

TEST_F(Folds, LeaveNoStepAcrossTheRoadAtACreaseNearACorner) {
    for (const double before_corner : {0.3, 1.5, 3.0}) {
        write("hill.obj", ground(200, 2, [](double /*x*/, double z) { return 0.15 * std::max(0.0, z); }));
        write_corners({{0, -30}, {0, before_corner}, {20, before_corner + 20}});
        const Soup road = quick_model("extrude path.json --profile flat:10 --terrain hill.obj --drape path --strict");
        EXPECT_EQ(road.area_facing_down(), 0) << before_corner;
        const Survey survey(road);
        const auto height = [&](double x, int step) { return survey.hits({x, 0, step * 0.02}).at(0).position.y; };
        for (const double x : {-4.5, 4.5}) {
            for (int step = -250; step < 100; ++step) {
                ASSERT_NEAR(height(x, step), height(x, step + 1), 0.02) << before_corner << " " << x << " " << step;
            }
        }
    }
}

TEST_F(Folds, LeaveAnyPolygonOnHillsWholeAndGentle) {
    write("hills.obj", ground(300, 30, [](double x, double z) { return 2 * std::sin(x / 17) * std::cos(z / 23); }));
    check_property(20, [&] {
        std::vector<Vec2> corners(static_cast<std::size_t>(any_whole(3, 6)));
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const double angle =
                (static_cast<double>(i) + any_number(-0.2, 0.2)) * full_turn / static_cast<double>(corners.size());
            corners[i] = Vec2(std::cos(angle), std::sin(angle)) * any_number(40, 60);
        }
        write_corners(corners, true);
        const std::string job =
            fmt::format("extrude path.json --profile flat:10 --terrain hills.obj --offset {}", -3 * any_whole(0, 1));
        SCOPED_TRACE(job + read("path.json"));
        const Soup road = quick_model(job);
        EXPECT_EQ(road.borders(), 2);
        EXPECT_LT(road.area_facing_down(), 1e-4);
        double steep = 0;
        for (const auto& [a, b, c] : road.triangles) {
            const Vec3 face = glm::cross(b.position - a.position, c.position - a.position) / 2.0;
            steep += angle_between(face, y_axis) > radians(45) ? glm::length(face) : 0;
        }
        EXPECT_LT(steep, 0.1);  // Slivers may lean, but a step of a centimetre across the road is as large.
    });
}

TEST_F(Folds, LeaveAnOverpassAlone) {
    write("wide.json", hairpin(270, 8, 30, 6));
    const double area = model("extrude wide.json --profile flat:10 --keep-folds").area();
    EXPECT_EQ(model("extrude wide.json --profile flat:10 --strict").area(), area);
    write("tight.json", hairpin(270, 2, 30, 6));
    const Soup ramp = model("extrude tight.json --profile flat:10");
    const std::vector<Soup::Corner> decks = Survey(ramp).hits({-2, 0, 26});
    ASSERT_EQ(decks.size(), 2);
    EXPECT_TRUE(are_near({decks[0].position.y, decks[1].position.y}, {6, 0}, 1e-4));
    EXPECT_LT(ramp.area_facing_down(), 1e-4);
}

TEST_F(Folds, KeepTheTurnsOfATightSpiralApart) {
    write("path.json", hairpin(720, 2, 10, 8));
    const Soup stair = model("extrude path.json --profile flat:10");
    const std::vector<Soup::Corner> turns = Survey(stair).hits({2, 0, 10.5});
    EXPECT_LT(stair.area_facing_down(), 1e-4);
    ASSERT_EQ(turns.size(), 3);  // The two turns, and the leg that leaves above them.
    EXPECT_GT(std::min(turns[0].position.y - turns[1].position.y, turns[1].position.y - turns[2].position.y), 2.5);
    EXPECT_TRUE(model("extrude path.json --profile rect:10,0.5").is_watertight());
}

TEST_F(Folds, AreTrimmedInAPipeThatBendsInAnyPlane) {
    for (const double tilt : {90.0, 45.0}) {
        const Vec3 way(std::cos(radians(tilt)), std::sin(radians(tilt)), 0);
        write("path.json", through({{0, 0, 0}, {0, 0, 9.9}, Vec3(0, 0, 10) + way * 0.1, Vec3(0, 0, 10) + way * 10.0},
                                   Interpolation::linear));
        const Soup pipe = model("extrude path.json --profile circle:1,32 --frame minimal");
        EXPECT_TRUE(pipe.is_watertight()) << tilt;
        EXPECT_NEAR(pipe.volume(), 20 * 16 * std::sin(pi / 16), 0.4) << tilt;
        EXPECT_LT(pipe.worst_normal(), 30) << tilt;
    }
}

TEST_F(Folds, CloseASolidWhoseTwoSidesDiffer) {
    write("posts.obj", box({-5, 0, 0}, {5, 1, 3}) + box({3, 1.5, 0.5}, {4.5, 3, 1.9}));
    write("path.json", hairpin(100, 1, 20.7));
    const Soup trimmed = model("sweep path.json posts.obj --weld");
    EXPECT_TRUE(trimmed.is_watertight());
    EXPECT_NEAR(trimmed.volume(), trimmed_area(100, 1, 20.7, 5) + 12.5 * 3.15, 4);
}

TEST_F(Folds, TakeNoLongerForAMeshThatStartsFromAPoint) {
    write("path.json",
          R"({"interpolation": "linear", "points": [{"position": [0,0,0], "scale": 0}, [0,0,4], [3,0,-6]]})");
    const Soup horn = model("extrude path.json --profile rect:4,1 --max-triangles 20000");
    EXPECT_TRUE(horn.is_watertight());
    EXPECT_EQ(horn.flat_count(), 0);
}

TEST_F(Folds, GiveTheSameBytesOnAnyThreads) {
    std::vector<Vec3> zigzag;
    zigzag.reserve(80);
    for (int i = 0; i < 80; ++i) {
        zigzag.emplace_back(i % 4 < 2 ? 0 : 30, i % 3, 20 * i - 17 * (i % 2));
    }
    write("path.json", through(zigzag));
    run("sweep path.json lanes.obj --chunk-length 50 --threads 1 -o one.glb");
    EXPECT_THAT(run("sweep path.json lanes.obj --chunk-length 50 --threads 4 -o four.glb").err, HasSubstr("trimmed"));
    EXPECT_TRUE(read("one.glb") == read("four.glb"));
}

/// Two long legs with bends and jogs between them that follow each other closely, always heading roughly along +Z.
PathDescription any_jagged_road() {
    PathDescription path{.interpolation = any_flag() ? Interpolation::linear : Interpolation::smooth};
    const int legs = any_whole(3, 5);
    const bool varies = any_flag();
    PathPoint point{.roll = 0, .width = Vec2(4)};
    double heading = 0;
    for (int i = 0; i <= legs; ++i) {
        path.points.push_back(point);
        const double length = i == 0 || i == legs - 1 ? 25 : any_number(0.2, 6);
        point.position += Vec3(std::sin(heading), varies ? any_number(-0.05, 0.05) : 0, std::cos(heading)) * length;
        *point.roll += varies ? any_number(-1, 1) * std::min(5.0, length) : 0;
        *point.width += varies ? any_number(-0.05, 0.05) * std::min(10.0, length) : 0;
        heading = radians(any_number(-80, 80));
    }
    return path;
}

TEST_F(Folds, AreSoundOnAnyJaggedRoad) {
    write("hills.obj", ground(300, 30, [](double x, double z) { return 2 * std::sin(x / 17) * std::cos(z / 23); }));
    int trimmed = 0;
    check_property(30, [&] {
        const PathDescription jagged = any_jagged_road();
        write("path.json", jagged);
        const std::string options =
            fmt::format("--fit-width --tolerance 0.03 {} {}", any_flag() ? "--terrain hills.obj" : "",
                        any_flag() ? "--chunk-length 7" : "");
        SCOPED_TRACE(options + read("path.json"));
        const Soup road =
            quick_model((any_flag() ? "sweep path.json lanes.obj " : "extrude path.json --profile flat:10 ") + options);
        trimmed += std::ranges::count(warnings(), "fold") > 0 ? 1 : 0;
        const Survey survey(road);
        EXPECT_LT(road.area_facing_down(), 1e-3);
        EXPECT_LT(survey.doubled_area(), 0.02);
        EXPECT_EQ(road.borders(), 1);
        EXPECT_EQ(road.flat_count(), 0);
        const Path path(jagged);
        for (int i = 1; i < 60; ++i) {
            const Frame frame = path.frame_at(path.length() * i / 60);
            EXPECT_EQ(survey.hits(frame.position + frame.left * (i % 2 == 0 ? 2.5 : -2.5)).size(), 1) << i;
        }
        const Soup solid = quick_model(
            (any_flag() ? "sweep path.json slab.obj --weld " : "extrude path.json --profile rect:10,1 ") + options);
        EXPECT_TRUE(solid.is_watertight());
        EXPECT_NEAR(solid.volume() / road.area(), 1, 0.03);
    });
    EXPECT_GT(trimmed, 10);
}

}  // namespace
}  // namespace splinecast
