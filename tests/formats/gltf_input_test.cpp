#include <nlohmann/json.hpp>

#include "mesh/mesh_data.hpp"
#include "platform/output/sink.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using nlohmann::json;

/// One triangle of half a square metre that faces up. The buffer also holds other forms of it, for tests to use.
class GltfInput : public Workspace {
protected:
    GltfInput() {
        write_line(1);
        std::string data(bytes_of(std::vector<float>{0, 0, 0, 9, 9, 9, 9, 0, 0, 1, 9, 9, 9, 9, 1, 0, 0, 9, 9, 9, 9}));
        data += bytes_of(std::vector<std::int16_t>{0, 1, 2, 0, 0, 0, 0, 0, 0, 0, 32767, 0, 32767, 0, 0, 0});
        data += bytes_of(std::vector<float>{1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
        write("a+b c.bin", data);
        write("road.png", read(project() / "samples/road.png"));
    }

    void save() const { write("tile.gltf", document.dump()); }

    [[nodiscard]] Soup swept() const {
        save();
        return model("sweep line.json tile.gltf");
    }

    json document = json::parse(R"({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"uri": "a+b%20c.bin", "byteLength": 164}],
        "bufferViews": [{"buffer": 0, "byteLength": 84, "byteStride": 28}, {"buffer": 0, "byteOffset": 84, "byteLength": 6},
                        {"buffer": 0, "byteOffset": 92, "byteLength": 24, "byteStride": 8},
                        {"buffer": 0, "byteOffset": 116, "byteLength": 48}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                      {"bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 3},
                      {"bufferView": 2, "componentType": 5122, "type": "VEC3", "count": 3, "normalized": true},
                      {"bufferView": 3, "componentType": 5126, "type": "VEC4", "count": 3},
                      {"bufferView": 3, "componentType": 5126, "type": "VEC2", "count": 3}]})");
};

TEST_F(GltfInput, DecodesInterleavedAndQuantisedAccessors) {
    EXPECT_NEAR(swept().area(), 0.5, 1e-7);
    document["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = 2;
    document["extensionsRequired"] = {"KHR_mesh_quantization"};
    EXPECT_TRUE(is_near(swept().bounds(), {{0, 0, 0}, {1, 0, 1}}));
}

TEST_F(GltfInput, AppliesSparseValues) {
    document["accessors"][0]["sparse"] = json::parse(R"({"count": 1, "values": {"bufferView": 3, "byteOffset": 8},
        "indices": {"bufferView": 1, "byteOffset": 4, "componentType": 5123}})");
    EXPECT_TRUE(is_near(swept().bounds(), {{0, 0, 0}, {0, 1, 1}}));
}

TEST_F(GltfInput, KeepsFacesOutwardUnderAMirroredNode) {
    document["nodes"] =
        json::parse(R"([{"children": [1], "translation": [0, 2, 0]}, {"mesh": 0, "scale": [-3, 1, 1]}])");
    const Soup mesh = swept();
    EXPECT_TRUE(is_near(mesh.bounds(), {{-3, 2, 0}, {0, 2, 1}}));
    EXPECT_TRUE(is_near(mesh.triangles[0][0].normal, y_axis));
    EXPECT_LT(mesh.worst_normal(), 1e-4);
}

TEST_F(GltfInput, PassesOnMaterialsImagesAndAttributes) {
    document["meshes"][0]["primitives"][0].update(json::parse(R"({"material": 0,
        "attributes": {"POSITION": 0, "TANGENT": 3, "COLOR_0": 3, "TEXCOORD_0": 4, "TEXCOORD_1": 4}})"));
    document.update(json::parse(R"({"images": [{"uri": "road.png"}], "samplers": [{"wrapS": 33071}],
        "textures": [{}, {"source": 0, "sampler": 0}],
        "materials": [{"name": "coat", "extras": {"grip": 3}, "extensions": {"KHR_materials_clearcoat": {"clearcoatTexture":
            {"index": 1, "texCoord": 1, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}}}}]})"));
    save();
    run("sweep line.json tile.gltf -o out.gltf");
    validate("out.gltf");
    json out = read_json("out.gltf");
    document["materials"][0]["extensions"]["KHR_materials_clearcoat"]["clearcoatTexture"]["index"] = 0;
    EXPECT_EQ(out["materials"], document["materials"]);
    EXPECT_EQ(out["samplers"], document["samplers"]);
    EXPECT_EQ(out["extensionsUsed"], json({"KHR_materials_clearcoat", "KHR_texture_transform"}));
    EXPECT_EQ(out["meshes"][0]["primitives"][0]["attributes"].size(), 6);
    EXPECT_EQ(read("out_0.png"), read("road.png"));
}

TEST_F(GltfInput, BendsTangentsWithTheSurface) {
    document["meshes"][0]["primitives"][0]["attributes"]["TANGENT"] = 3;
    save();
    write("east.json", through({{0, 0, 0}, {1, 0, 0}}));
    run("sweep east.json tile.gltf -o out.gltf");
    json out = read_json("out.gltf");
    const json accessor =
        out["accessors"][out["meshes"][0]["primitives"][0]["attributes"]["TANGENT"].get<std::size_t>()];
    glm::vec4 tangent;
    read("out.bin").copy(reinterpret_cast<char*>(&tangent), sizeof tangent,
                         out["bufferViews"][accessor["bufferView"].get<std::size_t>()]["byteOffset"]);
    EXPECT_EQ(tangent, glm::vec4(0, 0, -1, 1));
}

TEST_F(GltfInput, RefusesWhatPointsOutsideItsData) {
    const json good = document;
    for (const auto& [table, change] :
         std::vector<std::pair<std::string, json>>{{"accessors", {{"count", 3'000'000}}},
                                                   {"accessors", {{"count", 2}}},
                                                   {"accessors", {{"bufferView", 7}}},
                                                   {"accessors", {{"byteOffset", -4}}},
                                                   {"bufferViews", {{"byteOffset", 4000}}},
                                                   {"nodes", {{"children", {0}}}},
                                                   {"nodes", {{"mesh", 9}}},
                                                   {"buffers", {{"uri", "lost.bin"}}}}) {
        document = good;
        document[table][0].update(change);
        save();
        EXPECT_THAT(run("info tile.gltf", 1).err, HasSubstr("tile.gltf")) << change;
    }
}

TEST_F(GltfInput, TellsAnEmptyImageFromABadIndex) {
    document["meshes"][0]["primitives"][0].update(
        {{"material", 0}, {"attributes", {{"POSITION", 0}, {"TEXCOORD_0", 4}}}});
    document.update(json::parse(R"({"images": [{}], "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})"));
    EXPECT_NEAR(swept().area(), 0.5, 1e-7);
    EXPECT_THAT(run("sweep line.json tile.gltf -o out.glb --report report.json").err,
                HasSubstr("'images[0]' has no file and no data"));
    EXPECT_EQ(warnings(), std::vector<std::string>{"missing"});
    validate("out.glb");

    document["images"][0]["bufferView"] = "first";
    save();
    EXPECT_THAT(run("info tile.gltf", 1).err, HasSubstr("tile.gltf, bufferViews: an index into this list is missing"));
}

TEST_F(GltfInput, RefusesAnUnknownExtensionByName) {
    document["extensionsRequired"] = {"ACME_packing"};
    save();
    EXPECT_THAT(run("info tile.gltf", 1).err, HasSubstr("ACME_packing"));
}

TEST_F(GltfInput, DecodesDracoAndMeshopt) {
    for (const char* file : {"mesh.draco.gltf", "mesh.meshopt.gltf"}) {
        write(file, read(project() / "tests/inputs" / file));
        const Soup mesh = model(std::string("place line.json --at 0 ") + file);
        EXPECT_TRUE(is_near(mesh.bounds(), {{0, 0, 0}, {2, 0, 4}}, 1e-3)) << file;
        EXPECT_NEAR(mesh.area(), 8, 1e-3) << file;
        EXPECT_EQ(mesh.area_facing_down(), 0) << file;
    }
    Diagnostics diagnostics;
    const std::vector<float> colours =
        read_mesh("mesh.draco.gltf", {}, diagnostics).data()->primitives.front().geometry.attributes;
    EXPECT_THAT(std::vector(colours.begin(), colours.begin() + 4), ElementsAre(1, 0.2F, 0, 1));
}

TEST_F(GltfInput, NamesCompressedDataThatIsDamaged) {
    for (const auto& [file, codec] : {std::pair{"mesh.draco.gltf", "Draco"}, {"mesh.meshopt.gltf", "meshopt"}}) {
        std::string text = read(project() / "tests/inputs" / file);
        write(file, text.replace(text.find("base64,") + 7, 4, "AAAA"));
        EXPECT_TRUE(mentions(run(std::string("info ") + file, 1).err, {file, "bufferViews[0]", codec}));
    }
}

TEST_F(GltfInput, PutsASkinWhereItsJointsAreAndLeavesHiddenNodesOut) {
    write("rig.gltf", read(project() / "tests/inputs/mesh.skin.gltf"));
    const std::vector<Soup::Corner> corners = model("place line.json rig.gltf --at 0").corners();
    ASSERT_EQ(corners.size(), 3);
    EXPECT_TRUE(are_near({corners[0].position, corners[1].position, corners[2].position},
                         {{0, 0, 0}, {0, 5, 4}, {2, 4, 0}}, 1e-5));
    EXPECT_TRUE(mentions(run("info rig.gltf").err, {"hidden", "'spare'", "skins"}));
    EXPECT_TRUE(
        is_near(model("place line.json rig.gltf --at 0 --object spare").bounds(), {{0, 0, 0}, {0.02, 0, 0.04}}));
}

TEST_F(GltfInput, CarriesASpecularGlossyColourToEveryOutput) {
    document["meshes"][0]["primitives"][0].update(
        {{"material", 0}, {"attributes", {{"POSITION", 0}, {"TEXCOORD_0", 4}}}});
    document.update(json::parse(R"({"images": [{"uri": "road.png"}], "textures": [{"source": 0}],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "night"}]}},
        "materials": [{"alphaMode": "BLEND", "extensions": {"KHR_materials_pbrSpecularGlossiness":
            {"diffuseFactor": [1, 0, 0, 0.5], "diffuseTexture": {"index": 0}, "glossinessFactor": 0.25}}}]})"));
    save();
    EXPECT_TRUE(
        mentions(run("sweep line.json tile.gltf -o a.obj -o b.gltf").err, {"variants", "a.obj: OBJ leaves out"}));
    EXPECT_TRUE(mentions(read("a.mtl"), {"Kd 1 0 0\n", "\nd 0.5\n", "map_Kd a_0.png"}));
    EXPECT_THAT(read("a.mtl"), Not(HasSubstr("map_d")));  // The image has no alpha, and its brightness is no opacity.
    EXPECT_EQ(read_json("b.gltf")["materials"][0]["pbrMetallicRoughness"],
              json::parse(R"({"metallicFactor": 0, "roughnessFactor": 0.75, "baseColorFactor": [1, 0, 0, 0.5],
                              "baseColorTexture": {"index": 0}})"));
}

TEST_F(GltfInput, RefusesEveryTruncatedGlb) {
    ASSERT_EQ(swept().triangles.size(), 1);
    const std::string whole = read("out.glb");
    for (std::size_t size = 0; size < whole.size(); ++size) {
        write("cut.glb", whole.substr(0, size));
        Diagnostics diagnostics;
        ASSERT_THAT(error_of([&] { return read_mesh("cut.glb", {}, diagnostics); }), HasSubstr("cut.glb")) << size;
    }
}

}  // namespace

}  // namespace splinecast
