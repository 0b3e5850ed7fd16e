// `--simplify` and `--lod`: fewer triangles, within their distance, with no cracks.
#include <fmt/core.h>

#include "spatial/triangle_tree.hpp"
#include "support/level.hpp"
#include "support/property.hpp"

namespace splinecast {
namespace {

double distance_to_face(const Vec3& point, const Triangle& corners) {
    const Vec3 normal = face_normal(corners);
    double outside = infinity;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 way = corners.at((i + 1) % 3) - corners.at(i);
        if (!(glm::dot(glm::cross(way, point - corners.at(i)), normal) > 0)) {
            const double share = std::clamp(glm::dot(point - corners.at(i), way) / squared_length(way), 0.0, 1.0);
            outside = std::min(outside, glm::distance(point, corners.at(i) + way * share));
        }
    }
    return outside < infinity ? outside : std::abs(glm::dot(point - corners[0], glm::normalize(normal)));
}

/// Points spread evenly over each of about `count` of the triangles.
std::vector<Vec3> points_on(const Soup& soup, std::size_t count = 1500) {
    std::vector<Vec3> points;
    for (std::size_t i = 0; i < count; ++i) {
        const auto& [a, b, c] = soup.triangles[i * soup.triangles.size() / count];
        Vec2 shares = glm::fract(Vec2(0.7548777, 0.5698403) * static_cast<double>(i));
        shares = shares.x + shares.y > 1 ? 1.0 - shares : shares;
        points.push_back(a.position + (b.position - a.position) * shares.x + (c.position - a.position) * shares.y);
    }
    return points;
}

/// How far `one` strays from `other`, or infinity if that is over twice `reach`.
double stray(const Soup& one, const Soup& other, double reach) {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    for (const Soup::Corner& corner : other.corners()) {
        indices.push_back(static_cast<std::uint32_t>(positions.size()));
        positions.emplace_back(corner.position);
    }
    const TriangleTree tree(positions, indices);
    double worst = 0;
    for (const Vec3& point : points_on(one)) {
        double least = infinity;
        tree.query({point - 2 * reach, point + 2 * reach},
                   [&](std::uint32_t face) { least = std::min(least, distance_to_face(point, tree.corners(face))); });
        worst = std::max(worst, least);
    }
    return worst;
}

testing::AssertionResult is_within(const Soup& simple, const Soup& whole, double distance) {
    const double apart = std::max(stray(simple, whole, distance), stray(whole, simple, distance));
    return apart <= distance * 1.01 + 1e-4 ? testing::AssertionSuccess()
                                           : testing::AssertionFailure() << apart << " m apart";
}

/// A sheet 4 m wide and 2 m long, with bumps of this height, whose V runs from 0 to `last_v`.
std::string bumpy_tile(double height, double last_v = 1) {
    std::string text;
    for (int row = 0; row <= 8; ++row) {
        for (int column = 0; column <= 12; ++column) {
            const double x = column / 3.0 - 2;
            text += fmt::format("v {} {:.6f} {}\nvt {} {}\n", x, height * std::cos(3 * x) * std::cos(pi * row / 4),
                                row / 4.0, column / 12.0, last_v * row / 8);
            if (const int last = row * 13 + column + 1; row > 0 && column > 0) {
                text += fmt::format("f {0}/{0} {1}/{1} {3}/{3} {2}/{2}\n", last, last - 13, last - 1, last - 14);
            }
        }
    }
    return text;
}

class Simplifying : public Level {
protected:
    Simplifying() {
        write_line(40);
        write("flat.obj", bumpy_tile(0));
        write("bumpy.obj", bumpy_tile(0.05));
        write("block.obj", box({-1, 0, 0}, {1, 1, 1}));
    }

    static std::vector<std::string> node_names() {
        std::vector<std::string> names;
        for (const nlohmann::json scene = read_json("out.gltf"); const nlohmann::json& node : scene["nodes"]) {
            names.push_back(node["name"].get<std::string>());
        }
        return names;
    }
};

TEST_F(Simplifying, MergesTilesOnAStraightAndRunsTheirTextureOn) {
    const Soup road = model("sweep line.json flat.obj --simplify 0.001");
    ASSERT_EQ(road.triangles.size(), 2);
    const Soup::Corner first = road.triangles[0][0];
    for (const Soup::Corner& corner : road.corners()) {
        EXPECT_NEAR(corner.uv.x, corner.position.x / 4 + 0.5, 1e-5);
        EXPECT_NEAR(corner.uv.y - first.uv.y, (corner.position.z - first.position.z) / 2, 1e-4);
        EXPECT_NEAR(std::remainder(corner.uv.y, 1), 0, 1e-4);
    }
    const Soup solid = model("sweep line.json block.obj --simplify 0.001");
    EXPECT_EQ(solid.triangles.size(), 12);
    EXPECT_NEAR(solid.volume(), 80, 1e-3);
    EXPECT_LT(solid.worst_normal(), 0.1);
}

TEST_F(Simplifying, KeepsASeamThatNoWholeRepeatCloses) {
    write("atlas.obj", bumpy_tile(0, 0.25));
    const Soup road = model("sweep line.json atlas.obj --simplify 0.5");
    EXPECT_EQ(road.triangles.size(), 2 * 20);
    EXPECT_EQ(road.borders(), 1);
    EXPECT_TRUE(
        std::ranges::all_of(road.corners(), [](const Soup::Corner& own) { return own.uv.y >= 0 && own.uv.y <= 0.25; }));
}

TEST_F(Simplifying, SlidesATextureNoFurtherThanTheDistance) {
    write("taper.json", R"({"points": [{"position": [0, 0, 0], "width": 4}, {"position": [0, 0, 40], "width": 12}]})");
    const Soup whole = model("sweep taper.json flat.obj --fit-width");
    const Soup simple = model("sweep taper.json flat.obj --fit-width --simplify 0.03");
    EXPECT_LT(simple.triangles.size(), whole.triangles.size() / 10);
    const Survey before(whole);
    const Survey after(simple);
    for (const Vec3& point : points_on(simple, 300)) {
        if (const auto was = before.hits(point), is = after.hits(point); !was.empty() && !is.empty()) {
            const double width = 4 + 8 * ease(point.z / 40);
            EXPECT_LE(std::abs(is[0].uv.x - was[0].uv.x) * width, 0.035);
            EXPECT_LE(std::abs(std::remainder(is[0].uv.y - was[0].uv.y, 1)) * 2, 0.035);
        }
    }
}

TEST_F(Simplifying, KeepsTheBordersBetweenMaterials) {
    write("two.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
    write("two.obj",
          "mtllib two.mtl\nv -1 0 0\nv -1 0 1\nv 0.5 0 0\nv 0.5 0 1\nv 1 0 0\nv 1 0 1\n"
          "usemtl red\nf 1 2 4 3\nusemtl blue\nf 3 4 6 5\n");
    const Soup road = model("sweep line.json two.obj --simplify 0.1");
    EXPECT_EQ(road.triangles.size(), 4);
    EXPECT_TRUE(are_near(road.levels(0), {-1, 0.5, 1}));
    EXPECT_EQ(road.borders(), 1);
}

TEST_F(Simplifying, ShadesAFlattenedBumpAsFlat) {
    const Soup road = model("sweep line.json bumpy.obj --simplify 0.2");
    EXPECT_LE(road.triangles.size(), 4);
    EXPECT_LT(road.worst_normal(), 6);
}

TEST_F(Simplifying, ShadesEachFaceOfASlabAsFlatWhateverEdgesItSpans) {
    write("bend.json", hairpin(120, 15, 20, 3));
    const Soup slab = model("extrude bend.json --profile rect:5,0.1 --simplify 0.3");
    for (const auto& [a, b, c] : slab.triangles) {
        const Vec3 face = face_normal({a.position, b.position, c.position});
        for (const Vec3& normal : {a.normal, b.normal, c.normal}) {
            EXPECT_LT(degrees(angle_between(face, normal)), face.y > 0.9 * glm::length(face) ? 15 : 35);
        }
    }
}

TEST_F(Simplifying, KeepsAMarkingOnTopOfItsRoad) {
    write("marked.obj", sheet(6, 2, 2, 2) + "v 1 .006 0\nv 1 .006 1\nv 1.2 .006 1\nv 1.2 .006 0\nf -4 -3 -2 -1\n");
    write("hills.json", traced([](double t) { return Vec3(9 * t * t, 2 * std::sin(9 * t), 120 * t); }, 20));
    const std::size_t whole = model("sweep hills.json marked.obj --tolerance 0.001").triangles.size();
    const Soup road = model("sweep hills.json marked.obj --tolerance 0.001 --simplify 0.5");
    EXPECT_LT(road.triangles.size(), whole / 2);
    const Survey survey(road);
    std::size_t markings = 0;
    for (const auto& [a, b, c] : road.triangles) {
        const Vec3 middle = (a.position + b.position + c.position) / 3.0;
        if (std::max({glm::distance(a.position, b.position), glm::distance(b.position, c.position)}) < 1.1 &&
            glm::length(face_normal({a.position, b.position, c.position})) < 0.21 && survey.hits(middle).size() == 2) {
            EXPECT_NEAR(survey.hits(middle).front().position.y, middle.y, 1e-4);
            ++markings;
        }
    }
    EXPECT_GE(markings, 60);
}

TEST_F(Simplifying, EveryLevelOfAnyRoadIsWithinItsDistanceAndMeetsEveryOther) {
    check_property(5, [&] {
        const bool closed = any_flag();
        write("road.json", any_road(closed));
        const std::array distances{any_number(0.005, 0.05), any_number(0.06, 0.5)};
        model(fmt::format("sweep road.json bumpy.obj --name r --chunk-length 60 --offset {} --lod {},{}",
                          any_whole(-1, 1), distances[0], distances[1]));
        const std::array levels{Soup("out.glb", "_LOD0"), Soup("out.glb", "_LOD1"), Soup("out.glb", "_LOD2")};
        for (std::size_t i = 1; i < levels.size(); ++i) {
            EXPECT_TRUE(is_within(levels.at(i), levels[0], distances.at(i - 1)));
            EXPECT_LT(levels.at(i).triangles.size(), levels.at(i - 1).triangles.size());
            EXPECT_EQ(levels.at(i).borders(), closed ? 2 : 1);
            EXPECT_EQ(levels.at(i).flat_count(), 0);
        }
        Soup mixed("out.glb", "chunk_0_LOD0");
        std::ranges::copy(Soup("out.glb", "chunk_1_LOD2").triangles, std::back_inserter(mixed.triangles));
        const std::size_t alone =
            Soup("out.glb", "chunk_0_LOD0").open_edges().size() + Soup("out.glb", "chunk_1_LOD2").open_edges().size();
        EXPECT_GE(alone - mixed.open_edges().size(), 2 * 12);
    });
}

TEST_F(Simplifying, AnySolidStaysASolid) {
    check_property(5, [&] {
        write("road.json", any_road(any_flag()));
        const double distance = any_number(0.01, 0.3);
        const std::string job = fmt::format("extrude road.json --profile {} --chunk-length 70 --tolerance 0.003",
                                            any_flag() ? "circle:0.6,12" : "rect:2,0.5");
        const Soup whole = model(job);
        const Soup simple = model(fmt::format("{} --simplify {}", job, distance));
        EXPECT_TRUE(simple.is_watertight());
        EXPECT_TRUE(is_within(simple, whole, distance));
        EXPECT_LT(simple.triangles.size(), whole.triangles.size());
    });
}

TEST_F(Simplifying, ARigidMeshIsSimplifiedOnceForItsLargestCopy) {
    const std::string job = "place line.json bumpy.obj --count 4 --jitter-scale 1,5";
    const Soup whole = model(job);
    EXPECT_TRUE(is_within(model(job + " --simplify 0.08"), whole, 0.08));
    EXPECT_LT(read_json("report.json")["triangles"], whole.triangles.size());
    run(job + " --simplify 0.08 -o out.gltf");
    EXPECT_EQ(read_json("out.gltf")["meshes"].size(), 1);
    run(job + " -o plain.csv");
    run(job + " --lod 0.08,1 -o levels.csv");
    EXPECT_EQ(read("levels.csv"), read("plain.csv"));
    EXPECT_EQ(model("animate line.json --mesh flat.obj --speed 9 --simplify 0.01").triangles.size(), 2);
}

TEST_F(Simplifying, NamesEachLevelAndCountsOnlyTheFirst) {
    run("sweep line.json flat.obj --name r --chunk-length 20 --lod 0.1 --collider godot -o out.gltf -o out.obj "
        "--report r.json");
    EXPECT_THAT(node_names(), ElementsAre("r_chunk_0_LOD0", "r_chunk_0_LOD1", "r_chunk_0-colonly", "r_chunk_0",
                                          "r_chunk_1_LOD0", "r_chunk_1_LOD1", "r_chunk_1-colonly", "r_chunk_1", "r"));
    EXPECT_THAT(read("out.obj"), HasSubstr("\no r_chunk_1_LOD1\n"));
    EXPECT_EQ(read_json("r.json")["triangles"], 20 * 192);
    // Each chunk keeps the 13 vertices of the border between them, which takes 13 triangles.
    EXPECT_THAT(read_json("r.json")["layers"][0]["lod_triangles"].get<std::vector<int>>(),
                ElementsAre(20 * 192, AllOf(testing::Ge(2 * 13), testing::Le(2 * 15))));
    run("place line.json flat.obj --name p --count 1 --lod 0.1 -o out.gltf");
    EXPECT_THAT(node_names(), ElementsAre("p_prop_0_LOD0", "p_LOD0", "p_prop_0_LOD1", "p_LOD1", "p"));
    run("place line.json flat.obj --name p --count 1 --lod 0.1 --instancing gpu -o out.gltf");
    EXPECT_THAT(node_names(), ElementsAre("p_props_0_LOD0", "p_LOD0", "p_props_0_LOD1", "p_LOD1", "p"));
    EXPECT_THAT(run("sweep line.json flat.obj --lod 0.2,0.1 -o out.glb", 2).err, HasSubstr("rise"));
    EXPECT_THAT(run("sweep line.json flat.obj --simplify 0.2 --lod 0.1 -o out.glb", 2).err, HasSubstr("--simplify"));
}

TEST_F(Simplifying, NoLevelOfTheGroundCoversAnyLevelOfItsRoad) {
    write_grid(160, 40, [](double x, double z) { return 5 * std::sin(x / 17) * std::cos(z / 13); });
    write("bend.json", through({{-30, 0, -60}, {20, 0, -10}, {-10, 0, 60}}));
    write_scene({{"path", "bend.json"}, {"max_grade", 12}, {"carve", 0.5}, {"lod", {1}}, {"roll", 4}});
    nlohmann::json scene = read_json("scene.json");
    scene["layers"].push_back(
        {{"kind", "extrude"}, {"name", "deck"}, {"profile", "rect:6.5,1"}, {"offset", {0, -1.06}}});
    write("scene.json", scene.dump());
    model("build scene.json");
    const Soup coarse("out.glb", "land_LOD1");
    EXPECT_TRUE(is_within(coarse, Soup("out.glb", "land_LOD0"), 1));
    EXPECT_LT(coarse.triangles.size(), Soup("out.glb", "land_LOD0").triangles.size() / 2);
    for (const Soup& land : {coarse, Soup("out.glb", "land_LOD0"), Soup("out.glb", "deck_LOD1")}) {
        const Survey survey(land);
        for (const char* road : {"road_LOD0", "road_LOD1"}) {
            for (const Vec3& point : points_on(Soup("out.glb", road))) {
                const std::vector<Soup::Corner> under = survey.hits(point);
                ASSERT_TRUE(under.empty() ? land.is_watertight() : under.front().position.y < point.y) << road;
            }
        }
    }
}

TEST_F(Simplifying, LeavesNoCrackAtAJunctionWithinALayerOrBetweenTwo) {
    for (const char* layers : {R"({"kind": "sweep"})", R"({"kind": "sweep", "name": "a", "only_on": "name=a"},
                                                         {"kind": "sweep", "name": "b", "only_on": "name=b"})"}) {
        write("scene.json", std::string(R"({"width": 6, "junctions": true, "mesh": "bumpy.obj", "fit_width": true,
            "path": [{"name": "a", "points": [[-40, 0], [40, 0]]}, {"name": "b", "points": [[0, -40], [5, 0], [0, 40]]}],
            "lod": 0.3, "collider": "plain", "layers": [)") +
                                layers + "]}");
        model("build scene.json");
        for (const char* ending : {"_LOD0", "_LOD1", "_collider"}) {
            double outline = 0;
            for (const auto& [from, to] : Soup("out.glb", ending).open_edges()) {
                outline += glm::distance(from, to);
            }
            EXPECT_EQ(Soup("out.glb", ending).borders(), 1) << ending;
            EXPECT_NEAR(outline, 4 * 80 + 4 * 6 - 8 * (3 + 4) + full_turn * 4, 4) << ending;  // A crack would add 12.
        }
    }
}

TEST_F(Simplifying, KeepsTheJoinsOfATextureThatAnyMapStretches) {
    std::filesystem::copy(project() / "samples" / "road.png", ".");
    run("extrude line.json --to 1 --profile flat:2 --texture road.png -o tile.gltf");
    EXPECT_EQ(model("sweep line.json tile.gltf --simplify 0.01").triangles.size(), 2);
    nlohmann::json tile = read_json("tile.gltf");
    tile["materials"][0]["occlusionTexture"] =
        nlohmann::json::parse(R"({"index": 0, "extensions": {"KHR_texture_transform": {"scale": [1, 0.25]}}})");
    write("tile.gltf", tile.dump());
    EXPECT_EQ(model("sweep line.json tile.gltf --simplify 0.01").triangles.size(), 2 * 40);
}

TEST_F(Simplifying, GivesTheSameBytesWithAnyThreads) {
    write("ring.json", helix(250));
    const std::string job = "sweep ring.json bumpy.obj --lod 0.02,0.2 --compress meshopt --collider plain";
    run(job + " --threads 1 -o one.glb");
    run(job + " --threads 3 -o three.glb");
    EXPECT_TRUE(read("one.glb") == read("three.glb"));
}

}  // namespace
}  // namespace splinecast
