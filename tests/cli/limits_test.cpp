// Jobs that would take too much are refused by name, with little memory, before anything is written.
#include <fmt/core.h>

#include "support/workspace.hpp"

namespace splinecast {
namespace {

std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) {
        all += text;
    }
    return all;
}

std::string collada(const std::string& library, const std::string& scene) {
    return fmt::format(
        R"(<?xml version="1.0"?><COLLADA version="1.4.1"><library_nodes>{}</library_nodes><library_visual_scenes>
        <visual_scene id="s">{}</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
        library, scene);
}

class Limits : public Workspace {
protected:
    Limits() {
        write_line(1000);
        write("ring.json", helix(40));
        write("tile.obj", sheet(1, 1));
    }

    void expect_refused(const std::string& arguments) const {
#ifdef SPLINECAST_SANITIZED
        const std::string cap;  // The sanitizer's own tables are past any.
#else
        const std::string cap = "ulimit -d 1048576; ";
#endif
        const std::set<std::string> before = listing();
        const Ran ran = shell(cap + "splinecast " + arguments + " --threads 2");
        EXPECT_EQ(ran.status, 1) << arguments;
        EXPECT_THAT(ran.err, HasSubstr("limit")) << arguments;
        EXPECT_EQ(listing(), before);
    }
};

TEST_F(Limits, RefuseATinyTolerance) {
    write("ground.obj", ground(100, 1, [](double, double) { return 0; }));
    for (const char* job : {"sweep ring.json tile.obj -o out.glb", "check ring.json --envelope 1,1",
                            "info ring.json --terrain ground.obj"}) {
        expect_refused(fmt::format("{} --tolerance 1e-9", job));
    }
}

TEST_F(Limits, AreOnAllOfAScene) {
    write("scene.json", R"({"path": "line.json", "mesh": "tile.obj", "layers": [)" +
                            repeated(R"({"kind": "sweep"},)", 9999) + R"({"kind": "sweep"}]})");
    expect_refused("build scene.json --max-triangles 5000 -o out.glb");
    write("scene.json", R"({"path": "line.json", "count": 6e6, "layers": [{"kind": "place"}, {"kind": "place"}]})");
    expect_refused("build scene.json -o out.csv");
}

TEST_F(Limits, RefuseEachOptionThatMultipliesWork) {
    write("dense.obj", sheet(1, 1, 100, 100));
    write("ground.obj", ground(4000, 2, [](double x, double z) { return x * z / 1e4; }));
    for (const char* job : {
             "scatter line.json tile.obj --band 1,100000 --spacing 0.01",
             "scatter ring.json tile.obj --inside --spacing 0.001",
             "sweep line.json tile.obj --pattern 'tile*' --mesh-scale 1e-5",
             "fence line.json --count 1 --wire 0,1 --sag 9000 --tolerance 1e-6",
             "terrain --terrain ground.obj --chunk-length 0.01",
             "sweep line.json dense.obj --lod 1,2,3,4",
             "place line.json tile.obj --count 2000000 --lod 1,2,3,4,5,6,7",
         }) {
        expect_refused(fmt::format("{} -o out.glb", job));
    }
    expect_refused("fence line.json --spacing 0.001 -o out.glb" + repeated(" --wire 0,1", 11));
    EXPECT_THAT(run("sweep line.json tile.obj --lod 1,2,3,4,5,6,7,8 -o out.glb", 2).err, HasSubstr("limit"));
}

TEST_F(Limits, RefusePointsThatMultiply) {
    write("many.svg", "<svg><path id='a' d='M0 0" + repeated("a9 9 0 1 1 .1 0", 100) + "'/>" +
                          repeated("<use href='#a'/>", 2000) + "</svg>");
    expect_refused("info many.svg");
}

TEST_F(Limits, RefuseNodesThatMultiplyOrNestOrHoldThemselves) {
    std::string library = "<node id='n0'/>";
    for (int i = 0; i < 10; ++i) {
        library +=
            fmt::format("<node id='n{}'>{}</node>", i + 1, repeated(fmt::format("<instance_node url='#n{}'/>", i), 10));
    }
    write("many.dae", collada(library, "<node><instance_node url='#n10'/></node>"));
    write("loop.dae",
          collada("<node id='a'><instance_node url='#a'/></node>", "<node><instance_node url='#a'/></node>"));
    write("deep.dae", collada("", repeated("<node>", 100'000) + repeated("</node>", 100'000)));
    write("deep.fbx", "; FBX 7.4.0 project file\n" + repeated("A: {\n", 200'000) + repeated("}\n", 200'000));
    write("many.gltf", R"({"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}], "accessors": [
        {"componentType": 5126, "type": "VEC3", "count": 3}, {"componentType": 5126, "type": "VEC3", "count": 3000000}]})");
    for (const char* file : {"many.dae", "loop.dae", "deep.dae", "deep.fbx", "many.gltf"}) {
        expect_refused(fmt::format("info {}", file));
    }
}

TEST_F(Limits, ABufferMustBeInTheModelsTheScenesOrTheWorkingFolder) {
    write("level/road.bin", std::string(36, '\0').replace(22, 2, "\x80\x3F").replace(26, 2, "\x80\x3F"));
    write("level/meshes/tile.gltf",
          R"({"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "../road.bin", "byteLength": 36}]})");
    write("level/scene.json",
          R"({"path": [[0, 0], [0, 5]], "layers": [{"kind": "sweep", "mesh": "meshes/tile.gltf"}]})");
    std::filesystem::create_directory("elsewhere");
    run("info level/meshes/tile.gltf");
    EXPECT_EQ(shell("cd elsewhere; splinecast build ../level/scene.json -o out.glb").status, 0);
    EXPECT_THAT(shell("cd elsewhere; splinecast info ../level/meshes/tile.gltf").err, HasSubstr("outside"));
}

}  // namespace
}  // namespace splinecast
