// Props, and a fence's slopes, corner posts and variants.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Rigid : public Workspace {
protected:
    Rigid() {
        write_line(10);
        write("hill.json", through({{0, 0, 0}, {0, 4.5, 6}}));
        write("a.obj", box({-0.1, 0, 0}, {0.1, 1, 2}));
        write("b.obj", box({-0.1, 0, 0}, {0.1, 1, 3}));
    }

    [[nodiscard]] std::vector<double> along(const std::string& job, const std::string& part = "prop") const {
        std::vector<double> distances;
        std::ranges::transform(places(job, part), std::back_inserter(distances),
                               [](const Vec3& place) { return place.z; });
        return distances;
    }

    /// The first letter of each instance's mesh.
    [[nodiscard]] std::string picks(const std::string& job, const std::string& part) const {
        run(job + " -o out.json");
        const nlohmann::json list = read_json("out.json")["instances"];
        std::string letters;
        for (const nlohmann::json& instance : list) {
            if (instance["part"] == part) {
                letters += instance["mesh"].is_null() ? '-' : instance["mesh"].get<std::string>().front();
            }
        }
        return letters;
    }
};

TEST_F(Rigid, PropsGoBySpacingCountOrDistance) {
    EXPECT_TRUE(are_near(along("place line.json --spacing 4.5"), {0, 5, 10}));
    EXPECT_TRUE(are_near(along("place line.json --spacing 4.5 --fit cut"), {0, 4.5, 9, 10}));
    EXPECT_TRUE(are_near(along("place line.json --spacing 4.5 --fit whole"), {0, 4.5, 9}));
    EXPECT_TRUE(are_near(along("place line.json --count 3 --from 2"), {2, 6, 10}));
    EXPECT_TRUE(are_near(along("place line.json --count 1"), {5}));
    EXPECT_TRUE(are_near(along("place line.json --at 9 --at 1 --at 4 --gap 3,5 --from 2"), {4, 9}));
    write("ring.json", helix(5));
    EXPECT_TRUE(are_near(gaps(places("place ring.json --count 6", "prop"), true), std::vector(6, 5.0)));
    EXPECT_EQ(places("place ring.json --spacing 5", "prop").size(), 6);
}

TEST_F(Rigid, PropsRideInTheFrameUnlessUpright) {
    EXPECT_TRUE(are_near(places("place hill.json --at 5 --roll 90", "prop", x_axis), {{0, 3.8, 3.4}}));
    EXPECT_TRUE(are_near(places("place hill.json --at 5 --roll 90 --upright", "prop", {1, 1, 1}), {{1, 4, 5}}));
    EXPECT_TRUE(is_near(model("place line.json b.obj --at 5 --center").bounds(), {{-0.1, 0, 3.5}, {0.1, 1, 6.5}}));
}

TEST_F(Rigid, PanelsTiltRakeOrStep) {
    const std::string job = "fence hill.json a.obj --slope ";
    EXPECT_TRUE(is_near(places(job + "tilt --count 3", "panel", {0, 1, 2})[0], {0, 2.3, 1.4}));
    EXPECT_TRUE(is_near(places(job + "rake", "panel", {0, 1, 2})[1], {0, 4, 4}));
    EXPECT_TRUE(is_near(places(job + "step", "panel", {0, 1, 2})[1], {0, 2.5, 4}));
    EXPECT_TRUE(is_near(places(job + "step --side right", "panel", {0, 1, 2})[1], {0, 2.5, 2}));
    for (const char* options : {"--slope rake", "--upright --instancing gpu", "--slope rake --side right"}) {
        const Soup raked = model(std::string("fence hill.json a.obj ") + options);
        EXPECT_TRUE(is_near(raked.bounds(), {{-0.1, 0, 0}, {0.1, 5.5, 6}}));
        EXPECT_LT(raked.worst_normal(), 1e-3);
    }
}

TEST_F(Rigid, CornersGetTheirOwnPost) {
    write("yard.json", through({{0, 0, 0}, {6, 0, 0}, {6, 0, 3}, {0, 0, 3}}, Interpolation::linear, true));
    EXPECT_EQ(picks("fence yard.json --spacing 3 --post a.obj --corner-post b.obj", "post"), "babbab");
    EXPECT_EQ(picks("fence yard.json --spacing 3 --corner-post b.obj --open", "post"), "--bb--");
    EXPECT_NEAR(model("fence yard.json --spacing 3 --corner-post b.obj").volume(), 4 * 0.6, 1e-5);
}

TEST_F(Rigid, VariantPanelsKeepTheirLengths) {
    EXPECT_TRUE(are_near(along("fence line.json a.obj b.obj --to 7.7", "post"), {0, 2.2, 5.5, 7.7}));
    write("ring.json", helix(5));
    const std::vector<double> chords = gaps(places("fence ring.json a.obj b.obj", "post"), true);
    for (std::size_t i = 0; i < chords.size(); ++i) {
        EXPECT_NEAR(chords[i] / chords[0], i % 2 == 0 ? 1 : 1.5, 1e-6);
    }
    run("fence line.json a.obj b.obj --instancing gpu -o gpu.glb");
    EXPECT_THAT(run("info gpu.glb").out, HasSubstr("0.200 by 1.000 by 10.000"));
}

// A seed's picks are promised on every platform and in every release.
TEST_F(Rigid, ASeedAlwaysGivesTheSamePicks) {
    EXPECT_EQ(picks("place line.json a.obj b.obj --count 5", "prop"), "ababa");
    EXPECT_EQ(picks("place line.json a.obj b.obj --count 16 --pick random --seed 4", "prop"), "bbababaaaaaaabab");
    EXPECT_NE(picks("place line.json a.obj b.obj --count 16 --pick random", "prop"), "bbababaaaaaaabab");
}

}  // namespace

}  // namespace splinecast
