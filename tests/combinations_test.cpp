// The layout options at random, all together.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Combinations : public Workspace {
protected:
    /// Writes a road with widths, roll and perhaps corners, and gives options that choose a line and runs along it.
    static std::string any_layout(bool may_take_a_side) {
        PathDescription road = any_road(any_flag());
        road.interpolation = any_flag() ? Interpolation::linear : Interpolation::smooth;
        road.points[2].corner = any_flag();
        std::string text = as_json(road);
        text.insert(text.find("\"position"), fmt::format(R"("width": [{}, 2], )", any_number(1, 4)));
        text.insert(text.rfind("\"position"), R"("width": 5, )");
        write("path.json", text);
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

TEST_F(Combinations, PanelsMeetTheirPosts) {
    check_property(40, [&] {
        const std::string job = "fence " + any_layout(true) + " --spacing 3 --slope " + (any_flag() ? "rake" : "tilt");
        const std::vector<Vec3> posts = places(job, "post");
        for (const glm::dmat4& panel : instances(job, "panel")) {
            EXPECT_GT(glm::determinant(panel), 0) << job;
            for (const Vec3 end : {Vec3(panel[3]), Vec3(panel * glm::dvec4(0, 0, 3, 1))}) {
                ASSERT_TRUE(std::ranges::any_of(posts, [&](const Vec3& post) {
                    return glm::distance(post, end) < 1e-6;
                })) << job;
            }
        }
    });
}

TEST_F(Combinations, AnOffsetOfAnyPathIsSoundOrRefused) {
    check_property(60, [&] {
        write("path.json", any_path());
        const Ran ran = shell(
            fmt::format("splinecast extrude path.json --profile rect:1,1 --offset {},{} --tolerance 0.2 -o out.glb",
                        any_number(-9, 9), any_number(-2, 2)));
        ASSERT_TRUE(ran.status == 0 || mentions(ran.err, {"no line"})) << ran.err;
        EXPECT_TRUE(ran.status != 0 ||
                    (Soup("out.glb").open_edges().empty() && std::isfinite(Soup("out.glb").volume())));
    });
}

}  // namespace

}  // namespace splinecast
