// Numbers that only a program can give: those that are not finite.
#include "splinecast/arrays.hpp"
#include "support/expect.hpp"

namespace splinecast {
namespace {

TEST(OptionValues, ThatAreNotFiniteAreRefused) {
    const std::vector<Vec3> points{{0, 0, 0}, {0, 0, 20}, {9, 0, 40}};
    const MeshArrays triangle{{{{{0, 0, 0}, {0, 0, 2}, {1, 0, 0}}, {0, 1, 2}}}};
    const Path path = make_path(points);
    const Mesh mesh = make_mesh(triangle);
    Diagnostics said;
    for (const double bad : {std::nan(""), infinity, -infinity}) {
        Profile hollow = rectangle_profile(4, 4);
        hollow.holes = {{{{0, 1}}, {{1, bad}}, {{1, 1}}}};
        const std::vector<std::function<void()>> calls{
            [&] { std::ignore = make_path(points, {.roll = bad}); },
            [&] { std::ignore = make_path(points, {.scale = bad}); },
            [&] { std::ignore = make_path(points, {.length = bad}); },
            [&] { std::ignore = make_path(points, {.smooth = bad}); },
            [&] { std::ignore = make_path(points, {.bank_speed = bad}); },
            [&] { std::ignore = make_mesh(triangle, {.scale = Vec3(bad)}); },
            [&] { std::ignore = make_mesh(triangle, {.origin = Vec3(bad)}); },
            [&] { std::ignore = make_mesh(triangle, {.tile_length = bad}); },
            [&] { std::ignore = sweep({path}, {{mesh}}, {{.from = bad}}, said); },
            [&] {
                std::ignore = sweep({path}, {{mesh}}, {{.gaps = {Gap{1, bad}}}}, said);
            },
            [&] { std::ignore = sweep({path}, {{mesh}}, {{.offset = Vec2(0, bad)}}, said); },
            [&] { std::ignore = fence({path}, {{mesh}}, {.spacing = bad}, said); },
            [&] { std::ignore = place({path}, {mesh}, {.spacing = bad}, said); },
            [&] { std::ignore = place({path}, {mesh}, {.at = {bad}}, said); },
            [&] { std::ignore = extrude({path}, rectangle_profile(1, bad), {}, said); },
            [&] { std::ignore = extrude({path}, flat_profile(bad), {}, said); },
            [&] { std::ignore = extrude({path}, hollow, {}, said); },
            [&] { std::ignore = extrude({path}, flat_profile(1), {.uv_length = bad}, said); },
            [&] { std::ignore = ride(path, {.speed = bad}, said); },
            [&] { std::ignore = ride(path, {.duration = bad}, said); },
            [&] { std::ignore = ride(path, {.speed = 9, .fps = bad}, said); },
            [&] { std::ignore = ride(path, {.layout = {.offset = Vec2(bad)}, .speed = 9}, said); },
            [&] { check_clearance({path}, {}, {.envelope = Vec2(bad)}, said); }};
        for (std::size_t i = 0; i < calls.size(); ++i) {
            EXPECT_THAT(error_of(calls[i]), Not(IsEmpty())) << "call " << i << " with " << bad;
        }
    }
}

TEST(OptionValues, ACornerAngleMayBeInfiniteButMustBeANumber) {
    const auto corners = [](double angle) {
        return make_path({{0, 0, 0}, {0, 0, 9}, {9, 0, 9}},
                         {.interpolation = Interpolation::linear, .corner_angle = angle})
            .corners()
            .size();
    };
    EXPECT_EQ(corners(20), 1);
    EXPECT_EQ(corners(infinity), 0);
    EXPECT_THAT(error_of([&] { corners(NAN); }), HasSubstr("corner angle"));
}

}  // namespace
}  // namespace splinecast
