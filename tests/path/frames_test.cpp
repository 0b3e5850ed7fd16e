// Frames, roll, scale and width.
#include "path/spline/spline.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/shapes.hpp"

namespace splinecast {
namespace {

void along(const Path& path, const std::function<void(const Frame&)>& check) {
    for (int i = 0; i <= 400; ++i) {
        check(path.frame_at(path.length() * i / 400));
    }
}

PathDescription straight_with_rolls(const std::vector<std::optional<double>>& rolls) {
    PathDescription path;
    for (const std::optional<double>& roll : rolls) {
        path.points.push_back({.position = {0, 0, 10 * path.points.size()}, .roll = roll});
    }
    return path;
}

TEST(LevelFrame, StaysLevelDownAHelix) {
    along(Path(helix(5, -4, 2)), [](const Frame& frame) {
        EXPECT_NEAR(frame.left.y, 0, 1e-12);
        EXPECT_GT(frame.up.y, 0.9);
    });
}

TEST(MinimalFrame, DriftsOnAHelixByItsTorsion) {
    const Path path(helix(10, 5), {.frame = FrameMode::minimal});
    const double c = 5 / full_turn;
    EXPECT_NEAR(angle_between(path.frame_at(0).up, path.frame_at(path.length()).up), full_turn * c / std::hypot(10, c),
                1e-6);
}

TEST(Frames, TurnOverInAVerticalLoop) {
    const PathDescription loop =
        traced([](double t) { return Vec3(0, 1 - std::cos(full_turn * t), std::sin(full_turn * t)) * 10.0; }, 64);
    for (const FrameMode mode : {FrameMode::level, FrameMode::minimal}) {
        for (const bool closed : {false, true}) {
            along(Path(loop, {.closed = closed, .frame = mode}), [](const Frame& frame) {
                EXPECT_TRUE(is_near(frame.up, (Vec3(0, 10, 0) - frame.position) / 10.0, 1e-4));
            });
        }
    }
}

TEST(Frames, StartWithLeftAtXWhenVertical) {
    for (const double height : {10.0, -10.0}) {
        along(Path(through({{0, 0, 0}, {0, height, 0}})),
              [](const Frame& frame) { EXPECT_TRUE(is_near(frame.left, x_axis)); });
    }
}

TEST(Frames, AreRightHandedUnitAxesOnAnyPath) {
    check_property(60, [] {
        along(Path(any_path(), {.frame = any_flag() ? FrameMode::level : FrameMode::minimal}), [](const Frame& frame) {
            EXPECT_NEAR(glm::length(frame.up), 1, 1e-9);
            EXPECT_NEAR(glm::length(frame.left), 1, 1e-9);
            EXPECT_LT(glm::distance(glm::cross(frame.left, frame.up), frame.forward), 1e-9);
        });
    });
}

TEST(Frames, NeverJumpOnASmoothRing) {
    check_property(100, [] {
        PathDescription ring = any_path();
        for (PathPoint& point : ring.points) {
            point = {.position = point.position, .roll = point.roll};
        }
        const Path path(ring, {true, Interpolation::smooth, any_flag() ? FrameMode::level : FrameMode::minimal});
        for (const double distance : path.spline().curve().step_distances()) {
            const Station before = path.spline().at(distance, Approach::arriving);
            EXPECT_TRUE(!path.corners().empty() || is_near(before.left, path.spline().at(distance).left));
        }
    });
}

TEST(LevelFrame, IsLevelWhereverAnyPathIsShallow) {
    check_property(100, [] {
        PathDescription path = any_path();
        for (PathPoint& point : path.points) {
            point.roll.reset();
        }
        along(Path(path), [](const Frame& frame) {
            EXPECT_TRUE(std::abs(frame.forward.y) > 0.7 || std::abs(frame.left.y) < 1e-9);
        });
    });
}

TEST(MinimalFrame, SpreadsItsMismatchEvenlyRoundAKnot) {
    const Path path(trefoil(), {.frame = FrameMode::minimal});
    const auto twist = [&](double at) {
        return glm::dot(path.frame_at(at + 0.001).left - path.frame_at(at - 0.001).left, path.frame_at(at).up) / 0.002;
    };
    EXPECT_GT(std::abs(twist(0)), 1e-3);
    for (const double distance : {10.0, 77.0, 200.0}) {
        EXPECT_NEAR(twist(distance), twist(0), 1e-5);
    }
}

TEST(Roll, RaisesTheLeftAndCountsWholeTurns) {
    const Path path(straight_with_rolls({0, 360, std::nullopt}));
    EXPECT_GT(path.frame_at(1).left.y, 0);
    EXPECT_TRUE(is_near(path.frame_at(5).up, -y_axis));
    EXPECT_TRUE(is_near(path.frame_at(15).up, y_axis));
    EXPECT_TRUE(is_near(Path(straight_with_rolls({0, 0}), {.roll = 90}).frame_at(3).left, y_axis));
}

TEST(Roll, NeitherOvershootsNorJumpsInRate) {
    const Path path(straight_with_rolls({0, 5, 40, 40, 0}));
    along(path, [](const Frame& frame) { EXPECT_NEAR(degrees(std::asin(frame.left.y)), 20, 20 + 1e-9); });
    for (const double knot : {10.0, 20.0, 30.0}) {
        EXPECT_NEAR(path.spline().at(knot - 1e-7).twist, path.spline().at(knot + 1e-7).twist, 1e-7);
    }
}

TEST(UpKeys, AreMetWithAnEvenTwistBetween) {
    PathDescription path = through({{0, 0, 0}, {0, 0, 9}});
    path.points[0].up = y_axis;
    path.points[1].up = Vec3(-2, 0, 1);
    EXPECT_TRUE(is_near(Path(path).frame_at(9).up, -x_axis));
    EXPECT_TRUE(is_near(Path(path).frame_at(3).up, {-0.5, std::sqrt(0.75), 0}));
    path.points[1].up = z_axis;
    EXPECT_THAT(error_of([&] { Path{path}; }), HasSubstr("along the path"));
}

TEST(Width, IsEasedBetweenThePointsThatGiveIt) {
    PathDescription path = straight_with_rolls({0, 0, 0});
    EXPECT_EQ(Path(path).spline().width_at(0), std::nullopt);
    path.points[0].width = Vec2(2, 4);
    path.points[2].width = Vec2(6, 4);
    EXPECT_EQ(Path(path).spline().width_at(10), Vec2(4, 4));
}

}  // namespace

}  // namespace splinecast
