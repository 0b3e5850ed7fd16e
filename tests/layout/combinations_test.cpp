// The layout options at random, all together.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/roots.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

/// A metre apart: the places on an offset line that are on a gentle stretch, well away from the rest of the path.
std::vector<Vec3> roomy_places(const Path& path, const Vec2& offset) {
    std::vector<Frame> frames;
    frames.reserve(static_cast<std::size_t>(path.length()) + 1);
    for (int metre = 0; metre < path.length(); ++metre) {
        frames.push_back(path.frame_at(metre));
    }
    std::vector<Vec3> places;
    for (const Frame& frame : frames) {
        const auto crowds = [&](const Frame& other) {
            return std::hypot(other.position.x - frame.position.x, other.position.z - frame.position.z) <
                       3 * glm::length(offset) + 1 &&
                   glm::dot(other.forward, frame.forward) < 0.9;
        };
        if (std::ranges::none_of(frames, crowds)) {
            places.push_back(frame.position + frame.left * offset.x + frame.up * offset.y);
        }
    }
    return places;
}

class Combinations : public Workspace {
protected:
    /// Writes a road with widths, roll and perhaps corners, and gives options that choose a line and runs along it.
    static std::string any_layout(bool may_take_a_side) {
        PathDescription road = any_road(any_flag());
        road.interpolation = any_flag() ? Interpolation::linear : Interpolation::smooth;
        road.points[2].corner = any_flag();
        road.points.front().width = Vec2(any_number(1, 4), 2);
        road.points.back().width = Vec2(2.5);
        write("path.json", road);
        std::string options = fmt::format(
            "path.json --fit {}", std::array{"stretch", "cut", "whole"}.at(static_cast<std::size_t>(any_whole(0, 2))));
        options += any_flag() ? fmt::format(" --offset {},{}", any_number(1, 8), any_number(-1, 1)) : "";
        options += any_flag() ? fmt::format(" --gap {},{}", any_number(20, 40), any_number(50, 70)) : "";
        options +=
            any_whole(0, 3) == 3 ? fmt::format(" --from {} --to {}", any_number(0, 10), any_number(85, 100)) : "";
        options += may_take_a_side && any_flag() ? " --side both" : "";
        return options;
    }
};

TEST_F(Combinations, SolidsAreWatertightAndOutward) {
    write("a.obj", box({-0.5, 0, 0}, {0.5, 1, 3}));
    write("b.obj", box({-0.5, 0, 1}, {0.5, 1, 6}));
    check_property(60, [&] {
        const bool fits_width = any_whole(0, 2) == 2;
        std::string job = any_layout(!fits_width) + (any_flag() ? " --upright" : "");
        job += fits_width ? fmt::format(" --fit-width --keep-edges {}", 0.25 * any_whole(0, 1)) : "";
        job = any_flag() ? "extrude " + job + " --profile rect:1,1"
                         : "sweep " + job + " a.obj b.obj --weld --pick random";
        run(job + " --tolerance 0.05 -o out.glb --report report.json");
        const Soup solid("out.glb");
        const double length = read_json("report.json")["layers"][0]["length"];
        EXPECT_TRUE(solid.is_watertight()) << job << read("path.json");
        EXPECT_GT(solid.volume(), 0.8 * length) << job;
        EXPECT_LT(solid.volume(), (fits_width ? 6.5 : 1.05) * length) << job;
    });
}

TEST_F(Combinations, PanelsMeetTheirPostsAndFillTheirRuns) {
    check_property(40, [&] {
        const std::string job = "fence " + any_layout(true) + " --spacing 3 --slope " + (any_flag() ? "rake" : "tilt");
        const std::vector<Vec3> posts = places(job, "post");
        const std::vector<glm::dmat4> panels = instances(job, "panel");
        double filled = 0;
        for (const glm::dmat4& panel : panels) {
            EXPECT_GT(glm::determinant(panel), 0) << job;
            filled += 3 * glm::length(panel[2]);
            for (const Vec3 end : {Vec3(panel[3]), Vec3(panel * glm::dvec4(0, 0, 3, 1))}) {
                ASSERT_TRUE(std::ranges::any_of(posts, [&](const Vec3& post) {
                    return glm::distance(post, end) < 1e-6;
                })) << job;
            }
        }
        // Whole panels leave a remainder before each corner.
        const double length = read_json("report.json")["layers"][0]["length"];
        EXPECT_GT(length, 25) << job;
        EXPECT_THAT(filled / length, AllOf(testing::Gt(mentions(job, {"whole"}) ? 0.75 : 0.99), testing::Le(1.0001)))
            << job;
    });
}

TEST_F(Combinations, AnOffsetOfAnyPathIsSoundAndKeepsAllThatHasRoom) {
    int with_room = 0;
    check_property(60, [&] {
        PathDescription description = any_path();
        for (PathPoint& point : description.points) {
            point.roll = point.roll.value_or(0) / 4;
        }
        write("path.json", description);
        const Vec2 offset(any_number(0.5, 4) * (any_flag() ? 1 : -1), any_number(-1, 1));
        const std::string line = fmt::format("path.json --offset {},{}", offset.x, offset.y);
        const std::vector<Vec3> roomy = roomy_places(Path(description), offset);
        with_room += static_cast<int>(roomy.size());
        run("extrude " + line + " --profile rect:1,1 --tolerance 0.2 -o out.glb");
        const Soup solid("out.glb");
        EXPECT_THAT(solid.open_edges(), IsEmpty()) << line << read("path.json");
        EXPECT_GT(solid.volume(), 0.8 * static_cast<double>(roomy.size())) << line << read("path.json");
        const std::vector<Vec3> props = places("place " + line + " --spacing 2", "prop");
        for (const Vec3& place : roomy) {
            // In plan, since the line's height is eased over the step where two steep legs are trimmed.
            const auto is_near = [&](const Vec3& prop) { return std::hypot(prop.x - place.x, prop.z - place.z) < 3; };
            ASSERT_TRUE(std::ranges::any_of(props, is_near)) << line << read("path.json");
        }
    });
    EXPECT_GT(with_room, 60 * 20);
}

TEST_F(Combinations, ARoadOnAnyGroundIsUprightWholeAndSound) {
    write("hills.obj", ground(200, 25, [](double x, double z) { return 3 * std::sin(x / 17) * std::cos(z / 23); }));
    check_property(25, [&] {
        const std::string flat = any_layout(true) + fmt::format(" --smooth {} --tolerance 0.03", 10 * any_whole(0, 1));
        const std::string job =
            fmt::format("extrude {} --terrain hills.obj --drape {} {} --report report.json -o out.glb", flat,
                        std::array{"path", "line", "vertices"}.at(static_cast<std::size_t>(any_whole(0, 2))),
                        any_flag() ? "--chunk-length 15" : "");
        SCOPED_TRACE(job + read("path.json"));
        const auto length = [] { return read_json("report.json")["layers"][0]["length"].get<double>(); };
        run("extrude " + flat + " --profile flat:3 --report report.json -o out.glb");
        const double off_the_ground = length();
        run(job + " --profile flat:3");
        const Soup road("out.glb");
        EXPECT_NEAR(length() / off_the_ground, 1, 0.04);
        const double slack = mentions(job, {"whole"}) ? 0.1 : 0.03;  // Whole tiles leave a remainder in each run.
        EXPECT_NEAR(road.area() / (3 * length()), 1, slack);
        EXPECT_LT(road.area_facing_down(), 1e-4);
        EXPECT_EQ(road.flat_count(), 0);
        EXPECT_TRUE(
            std::ranges::all_of(road.corners(), [](const Soup::Corner& corner) { return corner.normal.y > 0.5; }));
        run(job + " --profile rect:3,0.5");
        const Soup solid("out.glb");
        EXPECT_TRUE(solid.is_watertight());
        EXPECT_NEAR(solid.volume() / (1.5 * length()), 1, slack);
    });
}

// The path is a helix whose roll and width change steadily, so its ribbon has a closed form, which the UVs index.
TEST_F(Combinations, EveryTriangleIsWithinTheToleranceOfTheTrueSurface) {
    check_property(12, [&] {
        const double radius = any_number(10, 40);
        const double rise = any_number(-8, 8);
        const Vec2 rolls(any_number(-30, 30), any_number(-30, 30));
        const Vec2 widths(any_number(3, 8), any_number(3, 8));
        const double tolerance = any_number(0.004, 0.05);
        PathDescription arc = helix(radius, 4 * rise, 0.25);
        // Roll is eased from key to key, so it is given at every point, on the curve that two keys would give.
        for (std::size_t i = 0; i < arc.points.size(); ++i) {
            arc.points[i].roll =
                std::lerp(rolls.x, rolls.y, ease(static_cast<double>(i) / static_cast<double>(arc.points.size() - 1)));
        }
        arc.points.front().width = Vec2(widths.x / 2);
        arc.points.back().width = Vec2(widths.y / 2);
        write("arc.json", arc);
        write("tile.obj", sheet(1, any_number(2, 20), any_whole(1, 3)));
        const auto exact = [&](double share, double across) {
            const Vec3 outward(std::cos(share * pi / 2), 0, std::sin(share * pi / 2));
            const Vec3 forward = glm::normalize(Vec3(-outward.z, 0, outward.x) * (radius * pi / 2) + y_axis * rise);
            const double roll = radians(std::lerp(rolls.x, rolls.y, ease(share)));
            const Vec3 left = outward * std::cos(roll) + glm::cross(forward, outward) * std::sin(roll);
            return outward * radius + y_axis * (rise * share) +
                   left * (across * std::lerp(widths.x, widths.y, ease(share)));
        };
        run(fmt::format("{} --fit-width --tolerance {} -o out.glb",
                        any_flag() ? "sweep arc.json tile.obj" : "extrude arc.json --profile flat:1", tolerance));
        const Soup road("out.glb");
        EXPECT_NEAR(road.area() / std::hypot(radius * pi / 2, rise), (widths.x + widths.y) / 2, 0.3);
        for (const Soup::Triangle& triangle : road.triangles) {
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 middle = (triangle.at(i).position + triangle.at((i + 1) % 3).position) / 2.0;
                const double across = (triangle.at(i).uv.x + triangle.at((i + 1) % 3).uv.x) / 2 - 0.5;
                const double guess = std::atan2(middle.z, middle.x) / (pi / 2);
                const auto nearness = [&](double share) { return -glm::distance(exact(share, across), middle); };
                ASSERT_LT(-nearness(find_peak(nearness, std::max(0.0, guess - 0.1), std::min(1.0, guess + 0.1))),
                          1.05 * tolerance + 1e-3)
                    << read("arc.json");
            }
        }
    });
}

}  // namespace

}  // namespace splinecast
