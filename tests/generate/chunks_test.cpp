// Chunks and colliders, and a model as three.js sees it.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Engines : public Workspace {
protected:
    Engines() {
        write_line(100);
        write("ring.json", helix(40));
        write("tile.obj", sheet(8, 2, 16, 8));
        write("block.obj", box({-0.1, 0, 0}, {0.1, 1, 2}));
    }

    [[nodiscard]] std::vector<std::string> node_names(const std::string& arguments) const {
        run(arguments + " -o out.gltf");
        validate("out.gltf");
        const nlohmann::json nodes = read_json("out.gltf")["nodes"];
        std::vector<std::string> names;
        std::ranges::transform(nodes, std::back_inserter(names),
                               [](const nlohmann::json& node) { return node["name"].get<std::string>(); });
        return names;
    }

    [[nodiscard]] Soup collider(const std::string& arguments) const {
        model(arguments + " --collider plain");
        return Soup("out.glb", "_collider");
    }
};

TEST_F(Engines, ChunksKeepTheirNamesWhateverTheRange) {
    const std::string job = "sweep line.json tile.obj --name road --chunk-length 30 ";
    EXPECT_THAT(node_names(job), ElementsAre("road_chunk_0", "road_chunk_1", "road_chunk_2", "road"));
    EXPECT_THAT(node_names(job + "--from 60 --collider godot"),
                ElementsAre("road_chunk_2-colonly", "road_chunk_2", "road"));
    run(job + "--collider plain -o out.obj");
    EXPECT_TRUE(mentions(read("out.obj"), {"\no road_chunk_1\n", "\no road_chunk_1_collider\n"}));
    EXPECT_THAT(run(job + "--chunk-length 1e-6 -o out.glb", 1).err, HasSubstr("limit"));
}

TEST_F(Engines, ChunksHoldTheirOwnStretchWithNoCracks) {
    for (const char* job : {"sweep line.json block.obj --weld", "extrude line.json --profile rect:1,1",
                            "fence line.json block.obj --instancing merge"}) {
        model(fmt::format("{} --side both --offset 2 --chunk-length 20", job));
        const Box second = Soup("out.glb", "_chunk_1").bounds();
        EXPECT_TRUE(are_near({second.min.z, second.max.z, second.min.x + second.max.x}, {20, 40, 0}, 1e-4)) << job;
    }
    EXPECT_TRUE(model("extrude ring.json --profile rect:1,1 --chunk-length 30 --from 200 --to 100").is_watertight());
    const std::size_t whole = model("sweep ring.json tile.obj").triangles.size();
    const Soup chunked = model("sweep ring.json tile.obj --chunk-length 30");
    EXPECT_EQ(chunked.triangles.size(), whole);
    EXPECT_EQ(chunked.borders(), 2);
}

TEST_F(Engines, ChunksGatherInstances) {
    const std::string job = "place line.json block.obj --count 3 --chunk-length 50";
    EXPECT_THAT(node_names(job),
                ElementsAre("place_prop_0", "place_chunk_0", "place_prop_1", "place_prop_2", "place_chunk_1", "place"));
    EXPECT_THAT(node_names(job + " --instancing gpu"), ElementsAre("place_chunk_0_props_0", "place_chunk_0",
                                                                   "place_chunk_1_props_0", "place_chunk_1", "place"));
}

TEST_F(Engines, AColliderIsSmallWholeAndWithinItsTolerance) {
    for (const double tolerance : {0.02, 0.2}) {
        const Soup simple =
            collider(fmt::format("sweep ring.json tile.obj --chunk-length 50 --collider-tolerance {}", tolerance));
        EXPECT_LT(simple.triangles.size(), 0.05 * read_json("report.json")["triangles"].get<double>());
        EXPECT_EQ(read_json("report.json")["layers"][0]["collider_triangles"], simple.triangles.size());
        EXPECT_EQ(simple.borders(), 2);
        for (const auto& [from, to] : simple.open_edges()) {
            EXPECT_NEAR(std::abs(glm::length((from + to) / 2.0) - 40), 4, tolerance + 0.001);
        }
    }
    EXPECT_LE(collider("sweep line.json tile.obj --to 40").triangles.size(), 2);
}

TEST_F(Engines, ASolidsColliderIsASolid) {
    check_property(4, [&] {
        write("road.json", any_road(any_flag()));
        const Soup simple = collider("sweep road.json block.obj --mesh-scale 10,1,0.25 --chunk-length 40");
        EXPECT_THAT(simple.open_edges(), IsEmpty());
        EXPECT_NEAR(simple.volume() / read_json("report.json")["layers"][0]["length"].get<double>(), 2, 0.1);
    });
}

TEST_F(Engines, AFencesColliderIsBoxesAndAPropKeepsItsShape) {
    std::filesystem::copy(project() / "samples", ".");
    const Soup fence = collider("fence line.json panel.obj --count 40");
    EXPECT_EQ(fence.triangles.size(), 40 * 12);
    EXPECT_NEAR(fence.volume(), fence.bounds().size().x * fence.bounds().size().y * 100, 1e-3);
    EXPECT_EQ(collider("fence line.json block.obj --post block.obj --count 40").triangles.size(), 40 * 12);
    EXPECT_EQ(collider("fence line.json panel.obj --post post.obj --count 40").triangles.size(), 81 * 12);
    EXPECT_LT(collider("fence line.json --post lamp.obj --count 1").volume(), 1);
    EXPECT_NEAR(collider("place line.json tile.obj --count 3").area(), 48, 1e-3);
    run("fence line.json panel.obj --collider godot -o out.gltf");
    EXPECT_FALSE(read_json("out.gltf")["meshes"].back()["primitives"].at(0).contains("material"));
}

TEST_F(Engines, ThreeJsLoadsTheDemoSceneAndPlaysItsLap) {
    std::filesystem::copy(project() / "samples", ".");
    const Frame frame = load("circuit.json", read("circuit.json")).frame_at(50);
    for (const std::string instancing : {"nodes", "gpu"}) {
        run("build race-track.json --chunk-length 100 -o out.glb --report report.json --instancing " + instancing);
        const Ran ran = node("three.mjs", "out.glb 2");
        ASSERT_EQ(ran.status, 0) << ran.err;
        const nlohmann::json seen = nlohmann::json::parse(ran.out);
        const auto vector = [&](const char* key) {
            return Vec3(seen[key][0].get<double>(), seen[key][1].get<double>(), seen[key][2].get<double>());
        };
        EXPECT_EQ(seen["triangles"], read_json("report.json")["triangles"]);
        EXPECT_EQ(seen["instanced"], instancing == "gpu");
        EXPECT_THAT(seen["materials"].get<std::vector<std::string>>(),
                    testing::IsSupersetOf({"asphalt+map", "paint", "timber", "glow"}));
        EXPECT_TRUE(are_near({vector("eye"), vector("sight")}, {frame.position + frame.up * 1.2, frame.forward}, 1e-4));
    }
}

}  // namespace
}  // namespace splinecast
