#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/image.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using nlohmann::json;

class Scenes : public Workspace {
protected:
    Scenes() {
        write("level/path.json", helix(20, 5));
        write("level/tile.obj", box({-0.5, 0, 0}, {0.5, 1, 2}));
    }

    /// One field of each layer in the report.
    [[nodiscard]] json built(const std::string& scene, const char* field, const std::string& options = "") const {
        write("level/scene.json", scene);
        model("build level/scene.json " + options);
        const json layers = read_json("report.json")["layers"];
        json values = json::array();
        std::ranges::transform(layers, std::back_inserter(values), [&](const json& layer) { return layer[field]; });
        return values;
    }
};

TEST_F(Scenes, OfOneLayerGiveTheBytesOfItsCommand) {
    for (const auto& [command, layer] :
         {std::pair{"sweep level/path.json level/tile.obj", R"("kind": "sweep", "mesh": "tile.obj")"},
          {"fence level/path.json level/tile.obj --gap 3,9",
           R"("kind": "fence", "panel": ["tile.obj"], "gap": [3, 9])"},
          {"extrude level/path.json --profile circle:1", R"("kind": "extrude", "profile": "circle:1")"}}) {
        run(fmt::format("{} --fit cut --offset 1,2 -o command.glb", command));
        write("level/scene.json",
              fmt::format(R"({{"path": "path.json", "fit": "cut", "layers": [{{{}, "offset": [1, 2]}}]}})", layer));
        run("build level/scene.json -o scene.glb");
        EXPECT_TRUE(read("scene.glb") == read("command.glb")) << command;
    }
}

TEST_F(Scenes, LayersOverrideTheCommandLineWhichOverridesTheTop) {
    write_line(12);
    const std::string scene =
        R"({"name": "all", "path": "path.json", "mesh": "tile.obj", "count": 2, "side": "both", "layers": [
        {"kind": "sweep"}, {"kind": "place", "spacing": 4, "side": "none"}, {"kind": "sweep", "count": 7}, {"kind": "sweep", "name": "sweep_2"}]})";
    EXPECT_EQ(built(scene, "name"), json({"sweep", "place", "sweep_3", "sweep_2"}));
    EXPECT_EQ(built(scene, "pieces", "--path line.json --count 5"), json({10, 4, 14, 10}));
}

TEST_F(Scenes, MeshesHaveOptionsOfTheirOwnAndAreStoredOnce) {
    write("level/scene.json", R"({"path": [[0,0,0], [0,0,8]], "axis": "x", "at": 4, "layers": [
        {"kind": "place", "mesh": "tile.obj"}, {"kind": "place", "mesh": "tile.obj", "offset": 9},
        {"kind": "place", "mesh": {"file": "tile.obj", "axis": "z", "mesh_scale": 3}}]})");
    EXPECT_TRUE(is_near(model("build level/scene.json -o out.gltf -o out.json").bounds(), {{-2, 0, 3.5}, {9, 3, 10}}));
    EXPECT_EQ(read_json("out.gltf")["meshes"].size(), 2);
    EXPECT_EQ(read_json("out.json")["instances"][0]["mesh"], "tile.obj");
}

TEST_F(Scenes, ShareTheFirstGeographicOrigin) {
    write("level/a.csv", "lon,lat\n0,0\n0,0.001\n");
    write("level/b.csv", "lon,lat\n0.001,0\n0.001,0.001\n");
    write("level/scene.json",
          R"({"at": 0, "layers": [{"kind": "place", "path": "a.csv"}, {"kind": "place", "path": "b.csv"}]})");
    EXPECT_TRUE(are_near(places("build level/scene.json", "prop"), {{0, 0, 0}, {111.3195, 0, 0}}, 1e-3));
}

TEST_F(Scenes, ErrorsNameTheLayerAndTheKey) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {R"("kind": "swep")", {"layers[1] ('road').kind", "'sweep'"}},
        {R"("kind": "sweep", "ofset": 1)", {"layers[1] ('road')", "did you mean 'offset'"}},
        {R"("kind": "sweep", "tolerance": -1)", {"('road').tolerance", "above 0"}},
        {R"("kind": "sweep", "gap": [1, 2, 3])", {"('road').gap", "FROM,TO"}},
        {R"("kind": "sweep", "slope": "rake")", {"'slope'", "fence"}},
        {R"("kind": "sweep", "threads": 2)", {"'threads'", "command line"}},
        {R"("kind": "sweep", "mesh": {"file": "tile.obj", "axis": "y"})", {"('road').mesh.axis"}},
        {R"("kind": "sweep", "mesh": "lost.obj")", {"('road')", "level/lost.obj"}},
        {R"("kind": "sweep", "path": {"points": [[0, 0], "a"]})", {"('road').path.points[1]"}},
        {R"("kind": "sweep", "fit_width": true)", {"('road')", "no width"}},
        {R"("kind": "sweep", "closed": true, "open": true)", {"'closed' and 'open'"}},
        {R"("kind": "extrude")", {"('road')", "needs 'profile'"}},
        {R"("kind": "sweep"}, {"kind": "sweep", "name": "road")", {"layers[2]", "its own"}},
    };
    for (const auto& [layer, parts] : cases) {
        write(
            "level/scene.json",
            fmt::format(
                R"({{"path": "path.json", "mesh": "tile.obj", "layers": [{{"kind": "sweep"}}, {{"name": "road", {}}}]}})",
                layer));
        EXPECT_TRUE(mentions(run("build level/scene.json -o out.glb", 1).err, parts));
    }
    write("level/scene.json", R"({"version": 2, "layers": []})");
    EXPECT_THAT(run("build level/scene.json -o out.glb", 1).err, HasSubstr("newer"));
}

// The example may never change: it stands for the files that users keep.
TEST_F(Scenes, Version1StillOpensWhole) {
    write("level/ring.txt", "0,0\n4,0\n4,3\n");
    write("level/road.png", read(project() / "samples/road.png"));
    const std::string scene = read(project() / "tests/frozen/scene-version-1.json");
    EXPECT_EQ(built(scene, "pieces", "--strict"), json({13, 16, 2, 3, 1}));
    EXPECT_TRUE(are_near(built(scene, "length"), {30, 64, 40, 24, 40}));
}

TEST_F(Scenes, Version1WithTerrainAndFlightsStillOpensWhole) {
    write("level/grey.png", grey_png(2, 2, 8, [](int, int) { return 51; }));
    write("level/tile.obj", box({-1, 0, 0}, {1, 1, 2}));
    write("level/flight-version-1.json", read(project() / "tests/frozen/flight-version-1.json"));
    EXPECT_EQ(built(read(project() / "tests/frozen/world-version-1.json"), "pieces", "--strict"),
              json({20, 2, 11, 91, 121}));
    EXPECT_TRUE(is_near(Soup("out.glb", "road_chunk_3-colonly").bounds(), {{-1, 3, 30}, {1, 4, 40}}));
    EXPECT_TRUE(is_near(Soup("out.glb", "buoys_chunk_0_collider").bounds(), {{-1, 0, 0}, {1, 1, 2}}));
    EXPECT_THAT(run("animate level/flight-version-1.json --fps 1 -o - --format csv").out,
                testing::ContainsRegex("\n1,0,2,0,0,0,0,1\n2,10,2,0,"));
}

TEST_F(Scenes, SchemasPassGoodFilesAndFailBadOnes) {
    const auto fits = [&](const char* schema, const std::string& files) {
        return shell(fmt::format("P='{}'; node $P/tests/support/conforms.js \"$(dirname \"$(which "
                                 "splinecast)\")/schemas/{}.schema.json\" {}",
                                 project().string(), schema, files))
                   .status == 0;
    };
    EXPECT_TRUE(
        fits("path", "$P/tests/frozen/{flight,path,pieces}-*.json $P/samples/{circuit,coaster,flight,paddock}.json"));
    EXPECT_TRUE(fits("scene", "$P/tests/frozen/{scene,world}-*.json $P/samples/*-*.json"));
    write("path.json", R"({"pieces": [{"type": "turn", "angle": 9}]})");
    write("scene.json", R"({"layers": [{"kind": "sweep", "slope": "rake"}]})");
    EXPECT_FALSE(fits("path", "path.json"));
    EXPECT_FALSE(fits("scene", "scene.json"));
}

}  // namespace

}  // namespace splinecast
