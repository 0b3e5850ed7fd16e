// B-splines, scaling and smoothing.
#include <random>

#include "path/spline/spline.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/shapes.hpp"

namespace splinecast {
namespace {

TEST(Bspline, IsPeriodicOnARing) {
    const Path path(through({{6, 0, 6}, {-6, 0, 6}, {-6, 0, -6}, {6, 0, -6}}, Interpolation::bspline, true));
    EXPECT_TRUE(is_near(path.spline().curve().bounds(), {{-5.5, 0, -5.5}, {5.5, 0, 5.5}}));
    EXPECT_TRUE(is_near(path.frame_at(0).position, {4, 0, 4}));
}

TEST(Bspline, OfFewControlsIsTheirBezierCurve) {
    EXPECT_NEAR(Path(through({{0, 0, 0}, {100, 0, 0}, {100, 0, 20}, {0, 0, 20}}, Interpolation::bspline)).length(),
                154.15033702396, 1e-9);
    EXPECT_NEAR(Path(through({{0, 0, 0}, {0.5, 0, 0}, {1, 0, 1}}, Interpolation::bspline)).length(),
                (2 * std::sqrt(5) + std::asinh(2)) / 4, 1e-9);
    EXPECT_NEAR(Path(through({{0, 0, 0}, {3, 0, 4}}, Interpolation::bspline)).length(), 5, 1e-12);
}

TEST(Bspline, HasNoJumpInCurvatureAndMeetsItsEnds) {
    check_property(30, [] {
        PathDescription controls = any_road(true);
        controls.interpolation = Interpolation::bspline;
        const Path path(controls, {.closed = false});
        EXPECT_TRUE(is_near(path.frame_at(path.length()).position, controls.points.back().position));
        for (const double distance : path.spline().curve().knot_distances()) {
            EXPECT_TRUE(is_near(path.spline().at(distance, Approach::arriving).curvature,
                                path.spline().at(distance).curvature, 1e-9));
        }
    });
}

TEST(Bspline, PassesThroughACorner) {
    PathDescription controls =
        through({{0, 0, 0}, {0, 0, 5}, {0, 0, 10}, {5, 0, 10}, {10, 0, 10}}, Interpolation::bspline);
    controls.points[2].corner = true;
    EXPECT_NEAR(Path(controls).length(), 20, 1e-9);
    EXPECT_TRUE(are_near(Path(controls).corners(), {10}));
}

TEST(Scale, TakesWidthsAndPiecesAlong) {
    PathDescription path = through({{0, 0, 0}, {0, 0, 10}});
    path.points[0].width = Vec2(1, 2);
    path.pieces = {{.type = PieceType::turn, .angle = 180, .radius = 10}};
    EXPECT_NEAR(Path(path, {.scale = 3}).length(), 30 + 30 * pi, 1e-5);
    EXPECT_EQ(Path(path, {.scale = 3}).spline().width_at(0), Vec2(3, 6));
    EXPECT_NEAR(Path(path, {.length = 7004}).length(), 7004, 1e-4);
}

PathDescription wave(double wavelength) {
    return traced([=](double t) { return Vec3(0.1 * std::sin(full_turn * 960 * t / wavelength), 0, 960 * t); }, 1920);
}

TEST(Smooth, RemovesShortWavesAndKeepsLongOnes) {
    const auto kept = [](double wavelength) {
        return Path(wave(wavelength), {.smooth = 40}).spline().curve().bounds().max.x / 0.1;
    };
    for (const double wavelength : {4.0, 40.0 / 7, 20.0}) {
        EXPECT_LT(kept(wavelength), 0.03) << wavelength;
    }
    EXPECT_NEAR(kept(40), 0.1, 0.01);
    EXPECT_NEAR(kept(80), 0.76, 0.01);
    EXPECT_NEAR(kept(160), 1, 0.03);
}

TEST(Smooth, KeepsTheEndsOfANoisyTrackThatStoodStill) {
    std::mt19937 random(1);
    const auto noise = [&] { return static_cast<double>(random() % 1000) / 1000 - 0.5; };
    std::vector<Vec3> points;
    points.reserve(300);
    for (int i = 0; i < 300; ++i) {
        points.emplace_back(noise(), noise(), 2 * (i - std::clamp(i - 100, 0, 100)) + noise());
    }
    const Path path(through(points, Interpolation::linear), {.smooth = 40});
    EXPECT_TRUE(
        are_near({path.frame_at(0).position, path.frame_at(path.length()).position}, {points.front(), points.back()}));
    EXPECT_LT(path.spline().curve().max_curvature(), 1.0 / 50);
    EXPECT_NEAR(path.length(), 398, 2);
}

TEST(Smooth, DoesNotShrinkAWideBend) {
    EXPECT_NEAR(Path(helix(200), {.smooth = 40}).length(), 400 * pi, 0.05);
    EXPECT_THAT(error_of([] { Path(helix(2), {.smooth = 40}); }), HasSubstr("--smooth"));
}

TEST(Smooth, KeepsMarkedCornersRollAndWidth) {
    PathDescription path =
        through({{50, 0, 0}, {100, 0, 0}, {100, 0, 100}, {0, 0, 100}, {0, 0, 0}}, Interpolation::linear, true);
    for (PathPoint& point : path.points) {
        point.roll = 30;
        point.width = Vec2(3, 4);
    }
    path.points[2].corner = true;
    const Path smooth(path, {.smooth = 10});
    ASSERT_EQ(smooth.corners().size(), 1);
    EXPECT_TRUE(is_near(smooth.frame_at(smooth.corners()[0]).position, {100, 0, 100}));
    EXPECT_TRUE(is_near(smooth.frame_at(0).position, {50, 0, 0}, 1));
    EXPECT_NEAR(smooth.frame_at(77).left.y, 0.5, 1e-9);
    EXPECT_EQ(smooth.spline().width_at(77), Vec2(3, 4));
}

}  // namespace

}  // namespace splinecast
