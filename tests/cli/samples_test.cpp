// Every sample makes a sound model, and the examples that help shows all run.
#include <nlohmann/json.hpp>

#include "options/command.hpp"
#include "support/workspace.hpp"
#include "terrain/ground.hpp"

namespace splinecast {
namespace {

class Samples : public Workspace {
protected:
    Samples() { std::filesystem::copy(project() / "samples", "."); }

    static double circuit_length() { return load("circuit.json", read("circuit.json")).length(); }
};

TEST_F(Samples, RoadGoesRoundTheCircuitWithNoSeam) {
    const Soup road = model("sweep circuit.json road.obj --strict");
    EXPECT_EQ(road.borders(), 2);
    EXPECT_NEAR(road.area() / circuit_length(), 2 * (std::hypot(0.1, 0.1) + std::hypot(3.9, 0.06)), 0.01);
}

TEST_F(Samples, FenceIsMadeOfSolids) {
    const Soup fence = model("fence circuit.json panel.obj --post post.obj --strict");
    const double panel = 2 * 0.045 * 0.1 * 2.4 + 6 * 0.025 * 0.16 * 1.01;
    const double post = 0.15 * 0.15 * 1.22 + 0.04 * (0.05 + 0.1 / 3);
    EXPECT_NEAR(fence.volume() / (circuit_length() / 2.4), panel + post, 1e-3);
    EXPECT_THAT(fence.open_edges(), IsEmpty());
}

TEST_F(Samples, CoasterClosesWithNoKinkOrFold) {
    write("tile.obj", box({-0.5, -0.1, 0}, {0.5, 0.1, 2}));
    const Path coaster = load("coaster.json", read("coaster.json"));
    EXPECT_THAT(coaster.corners(), IsEmpty());
    EXPECT_NEAR(model("sweep coaster.json tile.obj --strict").volume() / coaster.length(), 0.2, 0.002);
}

TEST_F(Samples, ScenesBuildWithNoWarning) {
    EXPECT_GT(model("build race-track.json --strict").area(), 18 * circuit_length());
    model("build park-circuit.json --strict");
    EXPECT_EQ(read_json("report.json")["junctions"].size(), 2);  // At each end of the pit lane.
    model("build village.json --strict");
    EXPECT_GT(read_json("report.json")["junctions"].size(), 5);
    const Soup coaster = model("build roller-coaster.json --strict");
    EXPECT_EQ(coaster.borders(), 1);  // The park's.
    EXPECT_NEAR(coaster.bounds().max.y, 34, 0.3);
    model("build garden-wall.json --strict --allow select");
    EXPECT_TRUE(is_near(Soup("out.glb", "coping").bounds(), {{-0.25, 1.6, -0.25}, {24.25, 1.77, 16.25}}, 0.2));
}

TEST_F(Samples, MountainRoadHasOneBridgeAndItsDeckSpansIt) {
    model("build mountain-road.json --strict");
    const nlohmann::json bridges = read_json("report.json")["earthworks"]["bridges"];
    ASSERT_EQ(bridges.size(), 1);
    EXPECT_NEAR(Soup("out.glb", "deck").volume(), 7 * (bridges[0][1].get<double>() - bridges[0][0].get<double>() + 4),
                3);
    run("check pass.json --terrain mountain.png --terrain-size 320,120,320 --max-grade 12 --carve 1.5 --envelope 7,4 "
        "--against-terrain");
}

TEST_F(Samples, MountainSceneDressesAnotherTrackUnchanged) {
    write(
        "eight.json",
        traced([](double t) { return Vec3(110 * std::sin(full_turn * t), 0, 60 * std::sin(2 * full_turn * t)); }, 40));
    model("build mountain-road.json --path eight.json --terrain hills.png --terrain-size 400,12,400");
    const nlohmann::json layers = read_json("report.json")["layers"];
    for (const nlohmann::json& layer : layers) {
        EXPECT_GT(layer["triangles"], 0) << layer["name"];
    }
}

TEST_F(Samples, HillFenceStandsOnItsMeadow) {
    EXPECT_NEAR(model("build hill-fence.json --strict").bounds().size().x, 48, 1e-3);
    Diagnostics diagnostics;
    const Terrain hills = read_terrain("hills.png", {{48, 8, 48}}, diagnostics);
    for (const Vec3& post : places("build hill-fence.json", "post")) {
        EXPECT_NEAR(post.y, hills.ground()->at(in_plan(post))->height, default_tolerance);
    }
}

// Each shell block of the manual runs, in order, among the samples.
TEST_F(Samples, ExamplesInTheManualRun) {
    std::size_t blocks = 0;
    for (const auto& page : std::filesystem::directory_iterator(project() / "docs")) {
        std::filesystem::copy(
            project() / "samples", ".",
            std::filesystem::copy_options::overwrite_existing | std::filesystem::copy_options::recursive);
        const std::string text = page.path().extension() == ".md" ? read(page.path()) : "";
        for (std::size_t start = text.find("```sh\n"); start != std::string::npos;
             start = text.find("```sh\n", start + 1), ++blocks) {
            const std::size_t first = text.find('\n', start);
            const Ran ran = shell("set -e" + text.substr(first, text.find("```", first) - first));
            EXPECT_EQ(ran.status, 0) << page.path() << ": " << ran.err;
        }
    }
    EXPECT_GT(blocks, 3);
}

TEST_F(Samples, ExamplesInHelpRun) {
    for (const CommandHelp& command : commands) {
        if (!every_job.has(command.command)) {
            continue;  // The studio runs until it is stopped, and tests/studio starts it.
        }
        const Ran ran = shell(std::string(command.example));
        EXPECT_EQ(ran.status, 0) << command.example << ": " << ran.err;
    }
}

}  // namespace

}  // namespace splinecast
