// Textures, joins, tapers and hollow profiles.
#include <fmt/core.h>

#include "support/survey.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Surfaces : public Workspace {
protected:
    Surfaces() { write_line(10); }

    /// A beam with one corner of its far end moved.
    static std::string beam_with_corner(const std::string& corner) {
        std::string beam = box({-1, 0, 0}, {1, 1, 2});
        return beam.replace(beam.find("v 1 1 2"), 7, "v " + corner);
    }
};

TEST_F(Surfaces, ATightSpiralRampHasTheNormalsOfAHelicoid) {
    write("ramp.json", helix(6, 6, 0.5));
    for (const Soup::Corner& corner : model("extrude ramp.json --profile flat:10 --strict").corners()) {
        const double radius = std::hypot(corner.position.x, corner.position.z);
        ASSERT_NEAR(angle_between(corner.normal, y_axis), std::atan(6 / (full_turn * radius)), radians(1));
    }
}

TEST_F(Surfaces, APaintedLineStaysStraightOnATaper) {
    write("taper.json", R"([{"position": [0,0,0], "width": 7}, {"position": [0,0,60], "width": 10.5}])");
    write("road.obj", sheet(7, 10));
    for (const char* job : {"extrude taper.json --profile flat:7", "sweep taper.json road.obj",
                            "sweep taper.json road.obj --keep-edges 1"}) {
        const Soup road = model(fmt::format("{} --fit-width", job));
        const Survey survey(road);
        for (int i = 1; i < 600; ++i) {
            ASSERT_NEAR(survey.hits({0, 0, i / 10.0}).at(0).uv.x, 0.5, 0.01 / 7) << job << " " << i;
        }
    }
}

TEST_F(Surfaces, VRestartsInEachChunkByAWholeNumber) {
    write_line(1000);
    run("extrude line.json --profile flat:8 --uv-length 3 --chunk-length 100 -o out.obj");
    const std::vector<Soup::Corner> corners = Soup("out.obj").corners();
    ASSERT_EQ(corners.size(), 60);
    for (const Soup::Corner& corner : corners) {
        EXPECT_THAT(1 - corner.uv.y, AllOf(testing::Ge(0), testing::Lt(35)));
        EXPECT_NEAR(std::remainder(1 - corner.uv.y - corner.position.z / 3, 1), 0, 1e-4);
    }
}

TEST_F(Surfaces, EndsWithinATenthOfAMillimetreAreWeldedAndOthersAreASeam) {
    for (const char* corner : {"1 1 1.99999", "1 1 2.00009", "1.00009 0.99995 1.99991"}) {
        write("beam.obj", beam_with_corner(corner));
        EXPECT_TRUE(model("sweep line.json beam.obj --weld --strict").is_watertight()) << corner;
    }
    for (const char* corner : {"1 1.2 2", "1 1 1.999"}) {
        write("beam.obj", beam_with_corner(corner));
        EXPECT_TRUE(
            mentions(run("sweep line.json beam.obj --weld --strict -o out.glb", 3).err, {"[seam]", "beam.obj"}));
        run("sweep line.json beam.obj --strict -o out.glb");
    }
}

TEST_F(Surfaces, MadeNormalsAreSmoothAcrossJoins) {
    std::string wave;
    for (int i = 0; i <= 16; ++i) {
        wave += fmt::format("v -1 {0:.6f} {1}\nv 1 {0:.6f} {1}\n", 0.3 * std::cos(i * pi / 8), i / 4.0);
        wave += i > 0 ? "f -4 -2 -1 -3\n" : "";
    }
    write("wave.obj", wave);
    int on_joins = 0;
    for (const Soup::Corner& corner : model("sweep line.json wave.obj --to 8").corners()) {
        if (corner.position.z == 4) {
            EXPECT_TRUE(is_near(corner.normal, y_axis, 1e-4));
            ++on_joins;
        }
    }
    EXPECT_EQ(on_joins, 6);
}

TEST_F(Surfaces, ATaperToAPointOrALineLeavesNoTriangleWithoutArea) {
    write("beam.obj", box({-1, 0, 0}, {1, 1, 2}));
    write("cone.json", R"([[0,0,0], {"position": [0,0,10], "scale": 0}])");
    write("wedge.json", R"([{"position": [0,0,0], "width": 0}, {"position": [0,0,10], "width": 2}])");
    for (const auto& [job, volume] : {std::pair{"sweep cone.json beam.obj --weld", 20 * 13.0 / 35},
                                      {"extrude cone.json --profile rect:2,1", 20 * 13.0 / 35},
                                      {"sweep wedge.json beam.obj --weld --fit-width", 10.0},
                                      {"extrude wedge.json --profile circle:0.5,4 --fit-width", 5.0}}) {
        const Soup solid = model(fmt::format("{} --tolerance 0.002", job));
        EXPECT_EQ(solid.flat_count(), 0) << job;
        EXPECT_TRUE(solid.is_watertight()) << job;
        EXPECT_NEAR(solid.volume(), volume, 0.03) << job;
    }
}

TEST_F(Surfaces, ATilesOwnTriangleWithoutAreaGoesAndLeavesNoCrack) {
    write("tee.obj", "v -1 0 0\nv 1 0 0\nv -1 0 2\nv 1 0 2\nv 0 0 1\nf 1 3 2\nf 2 3 5\nf 5 3 4\nf 2 5 4\n");
    const Soup road = model("sweep line.json tee.obj");
    EXPECT_EQ(road.flat_count(), 0);
    EXPECT_EQ(road.borders(), 1);
    EXPECT_NEAR(road.area(), 20, 1e-5);
}

TEST_F(Surfaces, OutlinesInsideAProfileAreHoles) {
    const auto extruded = [&](const std::string& inner) {
        write("p.svg", "<svg><path d='M-2-2H2V2H-2Z" + inner + "'/></svg>");
        const Soup solid = model("extrude line.json --profile p.svg");
        EXPECT_TRUE(solid.is_watertight()) << inner;
        return std::pair(std::round(solid.volume() * 100) / 1000, warnings().size());
    };
    EXPECT_THAT(extruded("M-1-1H1V1H-1Z"), testing::Pair(12, 0));
    EXPECT_THAT(extruded("M-1-1V1H1V-1Z M-.5-.5H.5V.5H-.5Z"), testing::Pair(13, 0));
    EXPECT_THAT(extruded("M-1.5-1h1v2h-1z M.5-1h1v2h-1z"), testing::Pair(12, 0));
    // One that is outside, drawn twice, or across another is left out, with a warning.
    EXPECT_THAT(extruded("M3 3h1v1h-1z"), testing::Pair(16, 1));
    EXPECT_THAT(extruded("M-1-1H1V1H-1Z M-1-1H1V1H-1Z"), testing::Pair(12, 1));
    EXPECT_THAT(extruded("M-1-1H1V1H-1Z M0 0H1.5V1.5H0Z"), testing::Pair(12, 1));
    EXPECT_THAT(error_of([] {
                    Profile profile = rectangle_profile(1, 1);
                    profile.holes = {circle_profile(5, 8).points};
                    Diagnostics diagnostics;
                    static_cast<void>(extrude({Path(helix(9))}, profile, {}, diagnostics));
                }),
                HasSubstr("hole 0"));
}

}  // namespace
}  // namespace splinecast
