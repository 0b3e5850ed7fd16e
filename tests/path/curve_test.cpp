// Arc length, its inverse, and how points become a curve.
#include "path/spline/spline.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/shapes.hpp"

namespace splinecast {
namespace {

Path bezier(const std::vector<Vec3>& controls) {
    return Path(through(controls, Interpolation::bezier));
}

TEST(ArcLength, MatchesKnownCurves) {
    EXPECT_NEAR(bezier({{0, 0, 0}, {100, 0, 0}, {100, 0, 20}, {0, 0, 20}}).length(), 154.15033702396, 1e-9);
    EXPECT_NEAR(bezier({{0, 0, 0}, {1, 0, 1}, {0, 0, 1}, {1, 0, 0}}).length(), 2 * std::sqrt(2) - 1, 1e-9);
    const Path parabola = bezier({{0, 0, 0}, {1, 0, 0}, {2, 0, 1}, {3, 0, 3}});
    EXPECT_NEAR(parabola.length(), 3 * (2 * std::sqrt(5) + std::asinh(2)) / 4, 1e-9);
}

TEST(ArcLength, IsInvertedOnAParabola) {
    const Path path = bezier({{0, 0, 0}, {1, 0, 0}, {2, 0, 1}, {3, 0, 3}});
    for (const double x : {0.001, 0.3, 0.5, 0.999}) {
        const Frame frame = path.frame_at(3 * (2 * x * std::hypot(1, 2 * x) + std::asinh(2 * x)) / 4);
        EXPECT_TRUE(is_near(frame.position, {3 * x, 0, 3 * x * x}, 1e-9));
        EXPECT_NEAR(frame.curvature, 2 / std::pow(1 + 4 * x * x, 1.5) / 3, 1e-9);
    }
}

TEST(ArcLength, IgnoresTheSpeedOfHandlesOnAStraight) {
    for (const auto& [first, second] : {std::pair{1.0, 2.0}, {0.0, 100.0}, {100.0, 0.0}, {0.0, 0.0}}) {
        const Path path = bezier({{0, 0, 0}, {0, 0, first}, {0, 0, second}, {0, 0, 100}});
        for (const double distance : {0.0, 7.0, 50.0, 100.0}) {
            EXPECT_TRUE(is_near(path.frame_at(distance).position, {0, 0, distance}, 1e-9));
            EXPECT_TRUE(is_near(path.frame_at(distance).forward, z_axis, 1e-9));
        }
    }
}

TEST(ArcLength, BoundsTheChordsOfAnyPath) {
    check_property(100, [] {
        const Path path(any_path());
        const double step = path.length() / 500;
        double chords = 0;
        for (int i = 0; i < 500; ++i) {
            const double chord =
                glm::distance(path.frame_at(i * step).position, path.frame_at((i + 1) * step).position);
            ASSERT_LE(chord, step + 1e-8);
            chords += chord;
        }
        EXPECT_GT(chords, 0.98 * path.length());
    });
}

TEST(Points, AreAllOnTheCurve) {
    check_property(100, [] {
        const PathDescription description = any_path();
        const Path path(description);
        for (std::size_t i = 0; i < description.points.size(); ++i) {
            EXPECT_TRUE(is_near(path.frame_at(path.spline().curve().knot_distances()[i]).position,
                                description.points[i].position, 1e-9));
        }
    });
}

TEST(Points, ThatRepeatAreMerged) {
    const Path path(through({{0, 0, 0}, {0, 0, 0}, {0, 0, 5}, {0, 0, 5}, {0, 0, 10}}));
    EXPECT_EQ(path.spline().point_count(), 3);
    EXPECT_NEAR(path.length(), 10, 1e-12);
}

TEST(Points, CloseThePathByRepeatingTheFirstUnlessItIsKeptOpen) {
    const PathDescription square = through({{0, 0, 0}, {4, 0, 0}, {4, 0, 3}, {0, 0, 0}}, Interpolation::linear);
    EXPECT_TRUE(Path(square).closed());
    EXPECT_TRUE(are_near(Path(square).corners(), {0, 4, 7}));
    EXPECT_FALSE(Path(square, {.closed = false}).closed());
    EXPECT_TRUE(are_near(Path(square, {.closed = false}).corners(), {4, 7}));
}

TEST(Points, MakeCornersWhenMarkedOrSharp) {
    PathDescription path = through({{0, 0, 0}, {0, 0, 10}, {1, 0, 20}}, Interpolation::linear);
    EXPECT_THAT(Path(path).corners(), IsEmpty());
    EXPECT_TRUE(are_near(Path(path, {.corner_angle = 5}).corners(), {10}));
    path.points[1].corner = true;
    EXPECT_TRUE(are_near(Path(path).corners(), {10}));
}

TEST(Points, MirrorALoneHandle) {
    PathDescription path = through({{0, 0, 0}, {10, 0, 10}, {20, 0, 0}});
    path.points[1].in = Vec3(0, 0, -3);
    const Path built(path);
    EXPECT_TRUE(is_near(built.frame_at(built.spline().curve().knot_distances()[1]).forward, z_axis));
    EXPECT_THAT(built.corners(), IsEmpty());
}

TEST(Points, ThatGiveNoPathAreRefused) {
    EXPECT_THAT(error_of([] { Path(through({{1, 1, 1}, {1, 1, 1}})); }), HasSubstr("two points"));
    EXPECT_THAT(error_of([] { Path(through({{0, 0, 0}, {1e300, 0, 0}})); }), HasSubstr("points[1].position"));
    EXPECT_THAT(error_of([] { bezier({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}); }), HasSubstr("3n + 1"));
}

}  // namespace

}  // namespace splinecast
