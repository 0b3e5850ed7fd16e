// Offset lines, sides, ranges and gaps.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "path/offset/line.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using Layout = Workspace;

Path bend(double angle, double radius, double rise = 0) {
    return Path({.pieces = {{.length = 30},
                            {.type = PieceType::turn, .angle = angle, .radius = radius, .rise = rise},
                            {.length = 30}}});
}

Path polygon(const std::vector<Vec3>& points, bool closed = false) {
    return Path(through(points, Interpolation::linear, closed));
}

/// The least distance in plan from the line to the path.
double clearance(const Line& line) {
    std::vector<Vec3> path;
    path.reserve(1501);
    for (int i = 0; i <= 1500; ++i) {
        path.push_back(line.path().at(line.path().length() * i / 1500).position);
    }
    double least = infinity;
    for (int i = 0; i <= 150; ++i) {
        const Vec3 point = line.at(line.length() * i / 150).position;
        for (const Vec3& other : path) {
            least = std::min(least, std::hypot(point.x - other.x, point.z - other.z));
        }
    }
    return least;
}

TEST(OffsetLine, OfACircleIsACircle) {
    for (const double offset : {10.0, -10.0, -19.9}) {
        const Line line(Path(helix(20)), {.by = {offset, 1}});
        EXPECT_NEAR(line.length(), full_turn * (20 + offset), 1e-4);
        EXPECT_TRUE(is_near(line.at(line.length() / 4).position, {0, 1, 20 + offset}, 1e-4));
        EXPECT_NEAR(line.path_distance(line.length() / 4), 10 * pi, 1e-3);
        EXPECT_THAT(line.corners(), IsEmpty());
    }
}

TEST(OffsetLine, RidesInTheFrameOfAnyRoadAtItsWidth) {
    check_property(30, [] {
        PathDescription road = any_road(any_flag());
        road.points[0].width = Vec2(any_number(0, 3), 1);
        road.points[3].width = Vec2(1, any_number(0, 3));
        const Path path(road);
        const Offset offset{1.0 * any_whole(-1, 1), {any_number(-2, 2), any_number(-1, 1)}};
        const Line line(path, offset);
        const double distance = path.length() * any_number(0.001, 0.999);
        const Frame frame = path.frame_at(distance);
        const Vec2 width = path.spline().width_at(distance).value();
        const double x =
            offset.side == 0 ? offset.by.x : offset.side * (offset.by.x + (offset.side > 0 ? width.x : width.y));
        const double along = line.line_distance(distance);
        EXPECT_TRUE(is_near(line.at(along).position, frame.position + frame.left * x + frame.up * offset.by.y, 1e-3));
        EXPECT_NEAR(line.path_distance(along), distance, 1e-3);
        EXPECT_TRUE(is_near(line.at(along).up, frame.up, 0.15));
        EXPECT_NEAR(glm::dot(line.at(along + 1e-5).left - line.at(along).left, line.at(along).up) / 1e-5,
                    line.at(along).twist, 1e-4);
    });
}

TEST(OffsetLine, IsMitredOutsideAKinkAndTrimmedInside) {
    const Path corner = polygon({{0, 0, 0}, {0, 0, 10}, {10, 0, 10}});
    for (const double offset : {2.0, -2.0}) {
        const Line line(corner, {.by = {offset, 0}});
        EXPECT_NEAR(line.length(), 20 - 2 * offset, 1e-9);
        EXPECT_TRUE(are_near(line.corners(), {10 - offset}));
        EXPECT_NEAR(line.line_distance(10), 10 - offset, 1e-9);
    }
    const Path yard = polygon({{0, 0, 0}, {0, 0, 10}, {7, 0, 10}, {7, 0, 0}}, true);
    EXPECT_TRUE(are_near(Line(yard, {.by = {1, 0}}).corners(), {0, 8, 13, 21}));
    EXPECT_TRUE(are_near(Line(yard, {.by = {-1, 0}}).corners(), {0, 12, 21, 33}));
    EXPECT_EQ(Line(yard, {.by = {4, 0}}).length(), 0);
}

TEST(OffsetLine, KeepsItsDistanceRoundASharpTip) {
    EXPECT_NEAR(clearance(Line(polygon({{0, 0, 0}, {0, 0, 30}, {3, 0, 0}}), {.by = {-2, 0}})), 2, 1e-3);
}

TEST(OffsetLine, HasItsLoopTrimmedToACorner) {
    const Line line(bend(90, 2), {.by = {5, 0}});
    EXPECT_NEAR(line.length(), 54, 1e-6);
    ASSERT_EQ(line.corners().size(), 1);
    EXPECT_TRUE(is_near(line.at(line.corners()[0]).position, {5, 0, 27}));
    EXPECT_THAT(line.crowded(), IsEmpty());
}

TEST(OffsetLine, KeepsAllThatHasRoomInAHairpinAndNoMore) {
    for (const double angle : {20.0, 120.0, 165.0}) {
        for (const double offset : {2.01, 3.0, 5.0}) {
            const Line line(bend(angle, 2, -1), {.by = {offset, 0}});
            const Vec3 corner = line.at(line.length() / 2).position;
            EXPECT_NEAR(corner.z, 30 - (offset - 2) * std::tan(radians(angle / 2)), 1e-3) << angle << " " << offset;
            EXPECT_NEAR(line.length(), 2 * corner.z, 0.3) << angle << " " << offset;
            EXPECT_GT(clearance(line), 0.97 * offset) << angle << " " << offset;
        }
    }
    for (const double angle : {180.0, 183.0}) {
        EXPECT_EQ(Line(bend(angle, 2, -1), {.by = {3, 0}}).length(), 0) << angle;
        EXPECT_NEAR(Line(bend(angle, 2), {.by = {1, 0}}).length(), 60 + radians(angle), 1e-3) << angle;
    }
}

TEST_F(Layout, AnOffsetKeepsItsLengthWhateverTheGroundRollOrHeight) {
    write("hills.obj", ground(200, 50, [](double x, double z) { return 2 * std::sin(x / 9) * std::cos(z / 13); }));
    check_property(25, [&] {
        PathDescription road = any_road(any_flag());
        road.interpolation = any_flag() ? Interpolation::linear : Interpolation::smooth;
        for (PathPoint& point : road.points) {
            point.position.y = 0;
        }
        write("road.json", road);
        const double x = any_number(-5, 5);
        const auto length = [&](const std::string& options) {
            run("place road.json --count 2 --drape path --terrain hills.obj --report report.json -o out.json " +
                options);
            EXPECT_THAT(warnings(), IsEmpty()) << options << read("road.json");
            return read_json("report.json")["layers"][0]["length"].get<double>();
        };
        for (PathPoint& point : road.points) {
            point.roll = 0;
        }
        EXPECT_NEAR(
            length(fmt::format("--offset {},{}", x, any_number(-1, 2))) / Line(Path(road), {.by = {x, 0}}).length(), 1,
            0.025);
    });
}

TEST_F(Layout, ACreaseInTheGroundNearARolledCornerDoesNotCrowdIt) {
    write("hills.obj", ground(200, 50, [](double x, double z) { return 2 * std::sin(x / 9) * std::cos(z / 13); }));
    PathDescription octagon{.closed = true, .interpolation = Interpolation::linear};
    for (int i = 0; i < 8; ++i) {
        octagon.points.push_back(
            {.position = Vec3(std::cos(i * pi / 4), 0, std::sin(i * pi / 4)) * 36.0, .roll = i < 7 ? -15 : -4.23});
    }
    write("road.json", octagon);
    EXPECT_EQ(places("place road.json --count 2 --drape path --terrain hills.obj --offset -5,-0.256", "prop").size(),
              2);
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Layout, PlacesEveryNamedPropOnALineThatIsSplit) {
    write("inlet.json", through({{-40, 0, 0}, {0, 0, 0}, {0, 0, 200}, {4, 0, 0}, {44, 0, 0}}, Interpolation::linear));
    write("hook.json", through({{10, 0, 40}, {10, 0, 30}, {5, 0, 5}, {0, 0, 10}, {20, 0, 30}}));
    const std::vector<Vec3> props = places("place inlet.json --offset 5 --at 10 --at 100 --at 470.04", "prop");
    ASSERT_EQ(props.size(), 3);
    EXPECT_TRUE(are_near({props[0], props[2]}, {{-30, 0, -5}, {34, 0, -5}}, 1e-3));
    EXPECT_EQ(places("place hook.json --offset 5 --at 4.1 --at 64.4", "prop").size(), 2);
}

TEST(OffsetLine, KeepsTheLoopOfAFlyover) {
    EXPECT_NEAR(Line(bend(270, 10), {.by = {3, 0}}).length(), 60 + 7 * radians(270), 1e-4);
}

TEST(OffsetLine, StaysClearOfAnyJaggedTrack) {
    check_property(60, [] {
        std::vector<Vec3> points;
        points.reserve(20);
        for (int i = 0; i < 20; ++i) {
            points.emplace_back(any_number(-1.5, 1.5), 0, 2 * i);
        }
        const double offset = any_number(0.5, 6);
        const Line line(Path(through(points, any_flag() ? Interpolation::linear : Interpolation::smooth)),
                        {.by = {offset, 0}});
        EXPECT_GT(clearance(line), 0.9 * offset);
    });
}

TEST_F(Layout, FollowsEachEdgeWithItsPiecesFacingThePath) {
    write("wide.json", R"([{"position": [0,0,0], "width": [7, 3]}, [0,0,10]])");
    EXPECT_TRUE(are_near(places("fence wide.json --spacing 10 --side both --offset 2", "post"),
                         {{9, 0, 0}, {9, 0, 10}, {-5, 0, 0}, {-5, 0, 10}}));
    EXPECT_TRUE(
        are_near(places("fence wide.json --spacing 10 --side both", "panel", {1, 0, 2}), {{8, 0, 2}, {-4, 0, 8}}));
    EXPECT_TRUE(are_near(places("place wide.json --count 1 --side both", "prop", {1, 0, 2}), {{8, 0, 7}, {-4, 0, 3}}));
    write("kerb.obj", box({0, 0, 0}, {1, 1, 2}));
    for (const char* job : {"sweep wide.json kerb.obj --side both --offset 1",
                            "extrude wide.json --profile rect:1,1 --side both --offset 1.5"}) {
        const Soup kerbs = model(job);
        EXPECT_TRUE(are_near(kerbs.levels(0), {-5, -4, 8, 9}));
        EXPECT_NEAR(kerbs.volume(), 20, 1e-4);
    }
}

TEST_F(Layout, LeavesAGapWhereAnOffsetHasNoRoom) {
    write("inlet.json", through({{-40, 0, 0}, {0, 0, 0}, {0, 0, 200}, {4, 0, 0}, {44, 0, 0}}, Interpolation::linear));
    const std::vector<Vec3> posts = places("fence inlet.json --spacing 1 --offset 5", "post");
    EXPECT_TRUE(std::ranges::all_of(posts, [](const Vec3& post) { return post.z < -4.5; }));
    EXPECT_GT(posts.size(), 80);
    write("tip.json", through({{0, 0, 0}, {0, 0, 30}, {4, 0, 0}}, Interpolation::linear));
    EXPECT_TRUE(mentions(run("fence tip.json --spacing 1 --offset 3 -o out.json", 1).err, {"[fold]", "no line"}));
    write("yard.json", through({{0, 0, 0}, {0, 0, 20}, {20, 0, 20}}, Interpolation::linear));
    EXPECT_THAT(run("place yard.json --count 1 --offset 2 --from 19 --to 21 -o out.json", 1).err, HasSubstr("--from"));
}

TEST_F(Layout, FitsEachRunThatTheRangeAndGapsLeave) {
    write_line(30);
    std::vector<double> posts;
    for (const Vec3& post :
         places("fence line.json --spacing 3 --from 2 --to 26 --gap 9,13 --gap 19,21 --gap 20,23 --offset 4", "post")) {
        posts.push_back(post.z);
    }
    EXPECT_TRUE(are_near(posts, {2, 5.5, 9, 13, 16, 19, 23, 26}));
}

TEST_F(Layout, PassesTheStartOfARing) {
    write("ring.json", helix(20));
    write("tile.obj", sheet(2, 2));
    for (const char* range : {"--from 120 --to 5", "--from 120 --to 130.663706", "--gap 5,120"}) {
        const Soup mesh = model(fmt::format("sweep ring.json tile.obj {} --tolerance 0.001", range));
        EXPECT_NEAR(mesh.area(), 2 * (40 * pi - 115), 0.01) << range;
        EXPECT_EQ(mesh.borders(), 1) << range;
    }
}

TEST_F(Layout, EndsARunSquareAtACorner) {
    write("corner.json", through({{0, 0, 0}, {0, 0, 10}, {10, 0, 10}}, Interpolation::linear));
    EXPECT_TRUE(
        is_near(model("extrude corner.json --profile rect:2,1 --to 10.0004").bounds(), {{-1, 0, 0}, {1, 1, 10}}));
    EXPECT_TRUE(is_near(model("extrude corner.json --profile rect:2,1 --from 10").bounds(), {{0, 0, 9}, {10, 1, 11}}));
}

TEST_F(Layout, SaysWhyACombinationMakesNoSense) {
    write_line(10);
    write("ring.json", helix(2));
    write("loop.json", R"({"pieces": [{"type": "loop", "height": 9, "shift": 0}]})");
    write("wide.json", R"([{"position": [0,0,0], "width": 1}, [0,0,10]])");
    write("tile.obj", sheet(4, 2));
    const std::vector<std::tuple<std::string, int, std::string>> cases{
        {"sweep line.json tile.obj --to 11", 1, "from 0 to 10"},
        {"sweep line.json tile.obj --from 6 --to 4", 1, "empty"},
        {"sweep line.json tile.obj --gap 0,10", 1, "nothing"},
        {"sweep line.json tile.obj --gap 4,6 --count 1", 1, "2 runs"},
        {"sweep line.json tile.obj --fit-width", 1, "no width"},
        {"sweep wide.json tile.obj --fit-width --side left", 2, "--side"},
        {"sweep wide.json tile.obj --keep-edges 1", 2, "--fit-width"},
        {"sweep wide.json tile.obj --fit-width --keep-edges 1", 1, "no room"},
        {"sweep wide.json tile.obj --fit-width --keep-edges 2", 1, "nothing to stretch"},
        {"sweep line.json tile.obj --to 3 --start tile.obj --end tile.obj", 1, "end pieces"},
        {"sweep ring.json tile.obj --end tile.obj", 1, "no ends"},
        {"sweep ring.json tile.obj --offset -3", 1, "no line"},
        {"sweep loop.json tile.obj --upright", 1, "vertical"},
        {"place line.json tile.obj --at 11", 1, "--at"},
        {"place line.json tile.obj --at 1 --count 2", 2, "choose one"},
        {"place line.json tile.obj", 2, "--spacing"},
        {"fence line.json tile.obj --slope rake -o out.csv", 1, "rake"},
    };
    for (const auto& [job, status, reason] : cases) {
        EXPECT_THAT(run(job + " -o out.glb", status).err, HasSubstr(reason)) << job;
    }
}

}  // namespace

}  // namespace splinecast
