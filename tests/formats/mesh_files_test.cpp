// What every mesh format must get right: concave faces, far coordinates, vertex colours and objects.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/srgb.hpp"
#include "mesh/mesh_data.hpp"
#include "mesh/processing/triangulate.hpp"
#include "platform/output/sink.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class MeshFiles : public Workspace {
protected:
    MeshFiles() { write_line(8); }

    static std::string input(const std::string& name) { return read(project() / "tests/inputs" / name); }

    static std::string with(std::string text, const std::string& old_part, const std::string& new_part) {
        return text.replace(text.find(old_part), old_part.size(), new_part);
    }

    /// Writes one face in each text format, and gives the files' names.
    static std::vector<std::string> write_face(const std::vector<Vec3>& corners) {
        const auto each = [&](const char* form, const char* between) {
            std::vector<std::string> parts;
            parts.reserve(corners.size());
            for (const Vec3& p : corners) {
                parts.push_back(fmt::format(fmt::runtime(form), p.x, p.y, p.z, parts.size(), parts.size() + 1));
            }
            return fmt::format("{}", fmt::join(parts, between));
        };
        const std::string count = std::to_string(corners.size());
        const std::string numbers = std::to_string(3 * corners.size());
        write("a.obj", each("v {} {} {}\n", "") + "f " + each("{4}", " "));
        write("a.ply", "ply\nformat ascii 1.0\nelement vertex " + count +
                           "\nproperty double x\nproperty double y\nproperty double z\n"
                           "element face 1\nproperty list uchar int vertex_indices\nend_header\n" +
                           each("{} {} {}\n", "") + count + each(" {3}", ""));
        write("a.stl", "solid\nfacet normal 0 0 0\nouter loop\n" + each("vertex {} {} {}\n", "") +
                           "endloop\nendfacet\nendsolid");
        std::string dae = with(input("mesh.dae"), "9\">5000.001 0 0 5000.001 0 4 5002.001 0 0",
                               numbers + "\">" + each("{} {} {}", " "));
        dae = with(with(dae, "count=\"3\"", "count=\"" + count + '"'), "<translate>0 1 0</translate>", "");
        write("a.dae", with(dae, "3</vcount><p>0 1 2", count + "</vcount><p>" + each("{3}", " ")));
        const std::string fbx = with(input("mesh.fbx"), "*9 {\n   a: 5000.001,0,0,5000.001,0,4,5002.001,0,0",
                                     "*" + numbers + " {\na: " + each("{},{},{}", ","));
        const std::string indices = each("{3}", ",");
        write("a.fbx", with(fbx, "*3 {\n   a: 0,1,-3",
                            "*" + count + " {\na: " + indices.substr(0, indices.rfind(',')) + ",-" + count));
        return {"a.obj", "a.ply", "a.stl", "a.dae", "a.fbx"};
    }

    [[nodiscard]] nlohmann::json info(const std::string& arguments) const {
        return nlohmann::json::parse(run("info --json " + arguments).out);
    }

    static std::vector<float> attributes_of(const std::string& file, std::size_t primitive = 0) {
        Diagnostics diagnostics;
        return read_mesh(file, {}, diagnostics).data()->primitives.at(primitive).geometry.attributes;
    }

    /// The height of the terrain at a place in plan.
    [[nodiscard]] double height_on(const std::string& terrain, double x, double z) const {
        write("probe.json", fmt::format("[[{0}, 0, {1}], [{0}, 0, {2}]]", x, z, z + 0.1));
        return info("probe.json --strict --tolerance 0.0001 --terrain " + terrain)["bounds"]["min"][1];
    }
};

TEST_F(MeshFiles, KeepAConcaveFacesArea) {
    const std::vector<Vec3> beam{{0, 0, 0}, {0, 0, 3}, {1, 0, 3}, {1, 0, 2}, {3, 0, 2}, {3, 0, 3},
                                 {4, 0, 3}, {4, 0, 0}, {3, 0, 0}, {3, 0, 1}, {1, 0, 1}, {1, 0, 0}};
    for (const std::string& file : write_face(beam)) {
        const Soup mesh = model("place line.json --at 0 " + file);
        EXPECT_NEAR(mesh.area(), 8, 1e-6) << file;
        EXPECT_EQ(mesh.area_facing_down(), 0) << file;
    }
}

TEST(Polygons, OfAnyShapeAndSlantAreCoveredOnce) {
    check_property(300, [] {
        const int count = any_whole(4, 60);
        const Vec3 across = unit_or(any_vector(1), x_axis);
        const Vec3 up = unit_or(glm::cross(across, Vec3(0.3, 0.5, 0.7)), y_axis);
        std::vector<glm::vec3> positions;
        std::vector<Index> corners;
        for (int i = 0; i < count; ++i) {
            const double angle = full_turn * i / count;
            positions.emplace_back((across * std::cos(angle) + up * std::sin(angle)) * any_number(0.2, 5));
            corners.push_back(static_cast<Index>(i));
        }
        double area = 0;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            area += glm::length(face_normal({Vec3(0), positions[i], positions[(i + 1) % positions.size()]}));
        }
        std::vector<Index> triangles;
        triangulate_polygon(positions, corners, triangles);
        ASSERT_EQ(triangles.size(), 3 * (corners.size() - 2));
        for (std::size_t i = 0; i < triangles.size(); i += 3) {
            area -= glm::length(
                face_normal({positions[triangles[i]], positions[triangles[i + 1]], positions[triangles[i + 2]]}));
        }
        EXPECT_NEAR(area, 0, 1e-3);
    });
}

TEST_F(MeshFiles, KeepTheirMillimetresInUtm) {
    // The plane rises by 1 m for each metre east, so an error in plan shows as one in height.
    const Vec3 corner(512'345.678, 101.234, -4'123'456.789);
    for (const std::string& file :
         write_face({corner, corner + Vec3(0, 0, 10), corner + Vec3(10, 10, 10), corner + Vec3(10, 10, 0)})) {
        EXPECT_NEAR(height_on(file, corner.x + 3, corner.z + 3), corner.y + 3, 2e-4) << file;
        const std::string origin = fmt::format(" --mesh-origin {},{},{}", corner.x, corner.y, corner.z);
        EXPECT_TRUE(
            is_near(model(fmt::format("place line.json --at 0 {}{}", file, origin)).bounds(), {Vec3(0), Vec3(10)}))
            << file;
        EXPECT_TRUE(is_near(model("place line.json --at 0 --center " + file).bounds(), {{-5, 0, -5}, {5, 10, 5}}))
            << file;
        EXPECT_NEAR(info(file)["bounds"]["min"][2], corner.z, 1e-5) << file;
    }
    write("b.fbx", input("mesh.binary.fbx"));
    EXPECT_TRUE(is_near(model("place line.json b.fbx --at 0 --mesh-origin 500000.001,7,4100000.002").bounds(),
                        {Vec3(0), {2, 0, 4}}));
}

TEST_F(MeshFiles, AFarVertexThatIsNotUsedCostsNoPrecision) {
    write("a.obj", "v 500000 0 4100000\nv 0.11 0 0\nv 0.11 0 0.73\nv 0.33 0 0\no far\nf 1 2 3\no tile\nf 2 3 4\n");
    EXPECT_TRUE(is_near(model("place line.json a.obj --at 0 --object tile").bounds(), {{0.11, 0, 0}, {0.33, 0, 0.73}}));
    write("b.obj", "v 0 0 0\nv 500000.001 1 -4100000\nv 500000.001 1 -4099990\nv 500010.001 11 -4099990\nf 2 3 4\n");
    EXPECT_NEAR(height_on("b.obj", 500'001, -4'099'992), 1.999, 2e-4);
}

TEST_F(MeshFiles, KeepTheirMillimetresUnderUnitsAndNodes) {
    write("moved.dae", with(with(input("mesh.dae"), "0 1 0<", "1650000.123 0 13400000.456<"), "meter=\"1\"",
                            "meter=\"0.3048006096\""));
    const Vec3 in_feet = Vec3(1'655'000.124, 0, 13'400'000.456) * 0.3048006096;
    write("turned.fbx", with(with(input("mesh.fbx"), R"("Model::fine", "Mesh" {)", R"("Model::fine", "Mesh" {
        Properties70: {
          P: "Lcl Translation", "Lcl Translation", "", "A",500000.123,0,4100000.456
          P: "Lcl Rotation", "Lcl Rotation", "", "A",0,0,90
        })"),
                             "\"\",100", "\"\",10"));
    write("far.gltf", with(input("mesh.meshopt.gltf"), "\"meshes\"",
                           R"("nodes": [{"mesh": 0, "translation": [500000.123, 1, 4100000.456]}], "meshes")"));
    for (const auto& [file, corner] : {std::pair{"moved.dae", in_feet},
                                       {"turned.fbx", {50'000.0123, 500.0001, 410'000.0456}},
                                       {"far.gltf", {500'000.123, 1, 4'100'000.456}}}) {
        const std::string origin = fmt::format(" --mesh-origin {},{},{}", corner.x, corner.y, corner.z);
        EXPECT_TRUE(is_near(model(std::string("place line.json --at 0 ") + file + origin).bounds().min, Vec3(0), 1e-4))
            << file;
    }
}

TEST_F(MeshFiles, HaveSrgbVertexColours) {
    const auto grey = static_cast<float>(srgb::to_linear(0.4));
    const auto triangle = [](const std::string& colour) {
        return fmt::format("v 0 0 0 {0}\nv 0 0 1 {0}\nv 1 0 0 {0}\nf 1 2 3\n", colour);
    };
    write("unit.obj", triangle("0.4 0 1"));
    write("bytes.obj", triangle("102 0 255"));
    write("zbrush.obj", triangle("") + "#MRGB ff6600ffff6600ff\n#MRGB ff6600ff\n" + '\0');
    write("a.ply",
          "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face "
          "1\n"
          "property list uchar int vertex_index\nproperty uchar red\nproperty uchar green\nproperty uchar "
          "blue\nend_header\n"
          "0 0 0\n0 0 1\n1 0 0\n3 0 1 2 102 0 255\n");
    run("place line.json unit.obj --at 0 -o again.obj");
    for (const char* file : {"unit.obj", "bytes.obj", "zbrush.obj", "a.ply", "again.obj"}) {
        const std::vector<float> colours = attributes_of(file);
        EXPECT_THAT(std::vector(colours.end() - 4, colours.end()),
                    testing::Pointwise(testing::FloatNear(1e-5F), std::vector<float>{grey, 0, 1, 1}))
            << file;
    }
    write("mixed.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0 1 0 0\nf 1 2 3\n");
    EXPECT_THAT(attributes_of("mixed.obj"), ElementsAre(1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1));
}

TEST_F(MeshFiles, PlyHasStripsUvsOnFacesAndAnyFirstByte) {
    write("road.png", read(project() / "samples/road.png"));
    const std::string head = "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n";
    write("faces.ply",
          "ply\nformat ascii 1.0\ncomment TextureFile road.png\n" + head +
              "element face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n"
              "0 0 0\n0 0 1\n1 0 0\n9 9 9\n3 0 1 2 6 0 0.25 0.5 1 1 0\n");
    EXPECT_THAT(attributes_of("faces.ply"), ElementsAre(0, 0.75, 0.5, 0, 1, 1));
    run("sweep line.json faces.ply -o out.gltf");
    EXPECT_EQ(read("out_0.png"), read("road.png"));

    const auto tiny = std::bit_cast<float>(std::uint32_t{'\n'});
    write("strip.ply", "ply\nformat binary_little_endian 1.0\n" + head +
                           "element tristrips 1\nproperty list int int vertex_indices\nend_header\n" +
                           std::string(bytes_of(std::vector<float>{tiny, 0, 0, 0, 0, 1, 2, 0, 0, 2, 0, 1})) +
                           std::string(bytes_of(std::vector{5, 0, 1, 2, 3, -1})));
    const Soup strip = model("place line.json strip.ply --at 0");
    EXPECT_NEAR(strip.area(), 2, 1e-6);
    EXPECT_EQ(strip.area_facing_down(), 0);
}

TEST_F(MeshFiles, AnStlThatIsCutShortIsRefused) {
    const std::string text = input("mesh.stl");
    write("text.stl", text.substr(0, text.find("endloop")));
    write("binary.stl", std::string(80, ' ') + std::string(bytes_of(std::vector{2})) + std::string(60, '\0'));
    for (const std::string file : {"text.stl", "binary.stl"}) {
        EXPECT_TRUE(mentions(run("info " + file, 1).err, {file, "cut short"}));
    }
    write("text.stl", text.substr(0, text.find("endsolid")));
    EXPECT_TRUE(mentions(run("info text.stl --strict", 3).err, {"[doubt]", "cut short"}));
    std::string one_line = text;
    std::ranges::replace(one_line, '\n', ' ');
    write("text.stl", one_line);
    EXPECT_EQ(info("text.stl --strict")["objects"], nlohmann::json({"deck"}));
}

TEST_F(MeshFiles, GiveOnlyTheObjectsThatAreNamed) {
    std::string kit;
    for (const char* start : {"o wall[a]\ng top", "g side", "o gate\nusemtl lost", "o gate post"}) {
        kit += fmt::format("{0}\nv 0 {1} 0\nv 0 {1} 1\nv 1 {1} 0\nf -3 -2 -1\n", start, kit.size());
    }
    write("kit.obj", kit);
    EXPECT_EQ(info("kit.obj")["objects"], nlohmann::json({"wall[a]", "top", "side", "gate", "gate post"}));
    for (const auto& [options, triangles] : {std::pair{"--object 'wall[a]'", 2},
                                             {"--object gate", 1},
                                             {"--object 'g*t*'", 2},
                                             {"--object side --object '*post'", 2}}) {
        EXPECT_EQ(info(std::string("kit.obj ") + options)["triangles"], triangles) << options;
    }
    EXPECT_THAT(run("info kit.obj --object gaet", 1).err, HasSubstr("did you mean 'gate'"));
    EXPECT_THAT(run("info kit.obj --object gate --object door --strict").err, HasSubstr("'door' matches nothing"));
    write("post.obj", sheet(1, 1));
    EXPECT_THAT(run("fence line.json kit.obj --post post.obj --object gate -o a.glb").err,
                HasSubstr("post.obj: it names no objects"));
    write("scene.json", R"({"path": "line.json", "layers": [{"kind": "place", "at": 0,
        "mesh": {"file": "kit.obj", "object": ["top", "gate*"]}}, {"kind": "place", "at": 4, "mesh": "kit.obj", "object": "top"}]})");
    EXPECT_EQ(model("build scene.json").triangles.size(), 4);
}

TEST_F(MeshFiles, LeaveOutWhatFbxHides) {
    write("levels.fbx", input("mesh.fbx"));
    write("hidden.fbx", input("mesh.binary.fbx"));
    EXPECT_EQ(info("levels.fbx")["objects"], nlohmann::json({"deck", "fine", "coarse"}));
    EXPECT_EQ(info("levels.fbx --object deck")["bounds"]["max"][1], 0);
    EXPECT_EQ(info("levels.fbx --object coarse")["bounds"]["min"][1], 1);
    EXPECT_TRUE(mentions(run("info hidden.fbx --strict").err, {"hidden", "'spare'"}));
}

TEST_F(MeshFiles, AnFbxMeshIsNeverLostInSilence) {
    const std::string rail = R"(Geometry: 5, "Geometry::", "Mesh" {
        Vertices: *9 {
            a: 5000,0,0,5000,0,4,5002,0,0
        }
        PolygonVertexIndex: *3 {
            a: 0,2,-2
        }
    }
    Model: 6, "Model::rail", "Mesh" {
    }
    Model: 7, "Model::handle", "IKEffector" {
    }
    Model: 8, "Model::unused", "Mesh" {
    }
    Geometry: 9, "Geometry::", "Line" {
        Points: *6 {
            a: 0,0,0,1,1,1
        }
        PointsIndex: *2 {
            a: 0,-2
        }
    }
    Model: 10, "Model::guide", "Line" {
    }
    }
    Connections: {
        C: "OO",7,0
        C: "OO",6,0
        C: "OO",5,6
        C: "OO",10,6
        C: "OO",9,10
        C: "OO",5,8)";
    const std::string whole = with(input("mesh.fbx"), "}\nConnections: {", rail);
    write("a.fbx", whole);
    EXPECT_EQ(info("a.fbx")["objects"], nlohmann::json({"rail", "guide", "deck", "fine", "coarse"}));
    EXPECT_EQ(info("a.fbx")["triangles"], 2);
    for (const auto& [good, bad] :
         {std::pair{"0,2,-2", "0,2,-9"}, {R"(rail", "Mesh" {)", "rail\", \"Mesh\" {\nCulling: 3"}}) {
        write("a.fbx", with(whole, good, bad));
        EXPECT_THAT(run("info a.fbx", 1).err, HasSubstr("a.fbx, object 'rail': a mesh is damaged")) << bad;
    }
}

TEST_F(MeshFiles, ADaeLinkThatLeadsNowhereIsADoubt) {
    for (const std::string link :
         {"geometry url='#rail'", "controller url='#rail'", "node url='#rail'", "geometry url='#n'", "node url='#g'"}) {
        write("a.dae", with(input("mesh.dae"), "</node>", "</node><node><instance_" + link + "/></node>"));
        EXPECT_THAT(run("sweep line.json a.dae -o a.glb --report report.json").err,
                    testing::ContainsRegex("a.dae, line 7: the link to '#(rail|n|g)' cannot be followed"));
        EXPECT_EQ(warnings(), std::vector<std::string>{"doubt"}) << link;
    }
    write("a.dae", with(input("mesh.dae"), "</node>",
                        "</node><node><translate>0 5 0</translate><instance_node url='#deck'/></node>"));
    write("a.dae", with(read("a.dae"), "<library_visual_scenes>",
                        "<library_nodes><node id='unused'><instance_geometry "
                        "url='#rail'/></node></library_nodes><library_visual_scenes>"));
    EXPECT_EQ(info("a.dae --strict")["triangles"], 2);
    write("a.dae", with(read("a.dae"), "url='#deck'", "url='#unused'"));
    EXPECT_THAT(run("info a.dae --strict", 3).err, HasSubstr("the link to '#rail'"));
}

TEST_F(MeshFiles, ADaeMorphGivesItsBaseMesh) {
    const std::string morphed = with(input("mesh.dae"), "<library_visual_scenes>", R"(<library_controllers>
        <controller id="m"><morph source="#g" method="NORMALIZED"/></controller></library_controllers>
        <library_visual_scenes>)");
    for (const std::string link : {"geometry url='#g'", "controller url='#m'"}) {
        write("a.dae", with(morphed, "geometry url=\"#g\"", link));
        EXPECT_THAT(run("info a.dae --strict").err, HasSubstr("blend shapes")) << link;
        EXPECT_TRUE(is_near(model("place line.json a.dae --at 0 --mesh-origin 5000.001,0,0").bounds(),
                            {{0, 1, 0}, {2, 1, 4}}, 1e-4));
    }
}

TEST_F(MeshFiles, AnFbxTextureNeedsNoRelativeName) {
    write("road.png", read(project() / "samples/road.png"));
    write("a.fbx", with(input("mesh.fbx"), "}\nConnections: {", R"(Material: 5, "Material::tar", "" {
        }
        Texture: 6, "Texture::tar", "" {
            FileName: "C:/art/road.png"
        }
    }
    Connections: {
        C: "OO",5,3
        C: "OP",6,5, "DiffuseColor")"));
    write("a.fbx", with(read("a.fbx"), "  PolygonVertexIndex", R"(LayerElementMaterial: 0 {
            MappingInformationType: "AllSame"
            ReferenceInformationType: "IndexToDirect"
            Materials: *1 {
                a: 0
            }
        }
        Layer: 0 {
            LayerElement: {
                Type: "LayerElementMaterial"
                TypedIndex: 0
            }
        }
        PolygonVertexIndex)"));
    run("place line.json a.fbx --at 0 --strict -o out.gltf");
    EXPECT_EQ(read("out_0.png"), read("road.png"));
}

TEST_F(MeshFiles, StackedVersionsOfOneThingAreDoubted) {
    for (const auto& [first, second, is_stacked] : {std::tuple{"a_LOD0", "a_LOD1", true},
                                                    {"a.lod_2", "a.lod_1", true},
                                                    {"a", "UCX_a_00", true},
                                                    {"a_LOD0", "b_LOD1", false},
                                                    {"clod1", "clod2", false},
                                                    {"UCX_a", "UCX_b", false}}) {
        write("kit.obj",
              fmt::format("v 0 0 0\nv 0 0 1\nv 1 0 0\nv 2 0 0\no {}\nf 1 2 3\no {}\nf 1 2 4\n", first, second));
        EXPECT_EQ(run("info kit.obj --strict", is_stacked ? 3 : 0).err.find("[doubt]") != std::string::npos, is_stacked)
            << first;
        run(std::string("info kit.obj --strict --object ") + first);
    }
}

TEST_F(MeshFiles, ADaeSkinIsWhereItsBindShapePutsIt) {
    const std::string identity = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
    const auto source = [](const char* id, const char* array, int count, const std::string& values, const char* type) {
        return fmt::format(
            R"(<source id="{0}"><{1}_array id="{0}a" count="{2}">{3}</{1}_array><technique_common><accessor source="#{0}a"
            count="1" stride="{2}"><param type="{4}"/></accessor></technique_common></source>)",
            id, array, count, values, type);
    };
    const std::string controller =
        R"(<library_controllers><controller id="c"><skin source="#g">
        <bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 3 0 0 0 0 1</bind_shape_matrix>)" +
        source("j", "Name", 1, "bone", "name") + source("m", "float", 16, identity, "float4x4") +
        source("w", "float", 1, "1", "float") +
        R"(<joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#m"/></joints><vertex_weights count="3">
        <input semantic="JOINT" source="#j" offset="0"/><input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1</vcount>
        <v>0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers><library_visual_scenes>)";
    write(
        "rig.dae",
        with(
            with(input("mesh.dae"), "<library_visual_scenes>", controller), "<instance_geometry url=\"#g\"/></node>",
            R"(<instance_controller url="#c"/></node><node id="bone" sid="bone" name="Bone"><translate>0 2 0</translate></node>)"));
    EXPECT_TRUE(is_near(model("place line.json rig.dae --at 0 --mesh-origin 5000,0,0").bounds(),
                        {{0, 2, 0}, {2, 2, 12}}, 0.002));
    write("blender.dae", with(read("rig.dae"), "<asset>",
                              "<asset><contributor><authoring_tool>Blender 3.4</authoring_tool></contributor>"));
    EXPECT_EQ(info("blender.dae")["bounds"]["min"][1], 3);
}

}  // namespace
}  // namespace splinecast
