// The mesh options, and the formats that come through Assimp.
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <nlohmann/json.hpp>

#include "support/workspace.hpp"

namespace splinecast {
namespace {

class MeshInput : public Workspace {
protected:
    MeshInput() { write_line(8); }

    static void export_box(const char* format, const std::string& file) {
        write("box.obj", box({0, 0, 0}, {1, 2, 4}));
        Assimp::Importer importer;
        ASSERT_EQ(Assimp::Exporter().Export(importer.ReadFile("box.obj", aiProcess_Triangulate), format, file),
                  aiReturn_SUCCESS);
    }
};

TEST_F(MeshInput, IsTurnedScaledAndPlacedWithItsFacesOutward) {
    write("tile.obj", box({5, 1, -3}, {7, 2, -2.5}));
    const std::vector<std::pair<std::string, Box>> cases{
        {"--axis x", {{2.5, 1, 0}, {3, 2, 8}}},
        {"--axis -x", {{-3, 1, 0}, {-2.5, 2, 8}}},
        {"--axis -z", {{-7, 1, 0}, {-5, 2, 8}}},
        {"--axis x --mirror", {{-3, 1, 0}, {-2.5, 2, 8}}},
        {"--axis x --center --mesh-scale 2,3,1", {{-0.5, 0, 0}, {0.5, 3, 8}}},
        {"--mesh-up z", {{5, -3, 0}, {7, -2.5, 8}}},
        {"--mesh-origin 6,-1,0 --mesh-scale 2", {{-2, 4, 0}, {2, 6, 8}}},
    };
    for (const auto& [options, bounds] : cases) {
        const Soup mesh = model("sweep line.json tile.obj " + options);
        EXPECT_TRUE(is_near(mesh.bounds(), bounds)) << options;
        EXPECT_NEAR(mesh.volume(), bounds.size().x * bounds.size().y * 8, 1e-4) << options;
        EXPECT_LT(mesh.worst_normal(), 1e-3) << options;
    }
}

TEST_F(MeshInput, ComesInEveryFormat) {
    for (const auto& [format, file] :
         {std::pair{"stl", "a.stl"}, {"stlb", "b.STL"}, {"ply", "a.ply"}, {"plyb", "b.ply"}, {"collada", "a.dae"}}) {
        export_box(format, file);
        EXPECT_NEAR(model(std::string("sweep line.json ") + file).volume(), 16, 1e-4) << file;
    }
}

TEST_F(MeshInput, AppliesTheUnitsOfFbx) {
    export_box("fbxa", "box.fbx");  // Assimp's files say that they are in centimetres.
    EXPECT_TRUE(is_near(model("sweep line.json box.fbx --count 1").bounds(), {{0, 0, 0}, {0.01, 0.02, 8}}));
}

TEST_F(MeshInput, RefusesATruncatedPly) {
    for (const char* format : {"ply", "plyb"}) {
        export_box(format, "whole.ply");
        const std::string whole = read("whole.ply");
        for (std::size_t size = 0; size + 4 < whole.size(); ++size) {
            write("cut.ply", whole.substr(0, size));
            Diagnostics diagnostics;
            ASSERT_THAT(error_of([&] { return read_mesh("cut.ply", {}, diagnostics); }), HasSubstr("cut.ply")) << size;
        }
    }
}

TEST_F(MeshInput, TakesObjAsEditorsSaveIt) {
    write("tile.obj",
          "\xEF\xBB\xBFv 0 0 0\r\nv .5 0 0\r\nv 0 0 1\r\nv\t+0.5 0 1\r\ng caf\xE9\r\nf 1 3 4 2\r\nf -4 -2 -1 -3");
    EXPECT_NEAR(model("sweep line.json tile.obj").area(), 4, 1e-6);
}

TEST_F(MeshInput, GivesTheLineOfABadObjStatement) {
    write("tile.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 9\n");
    EXPECT_TRUE(mentions(run("info tile.obj", 1).err, {"tile.obj, line 4", "9"}));
}

TEST_F(MeshInput, RefusesAFaceWithTooManyCorners) {
    std::string text = "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 1 0 1\nf";
    for (int i = 0; i < 8192; ++i) {
        text += " 1 3 4 2";
    }
    write("tile.obj", text);
    EXPECT_TRUE(mentions(run("info tile.obj", 1).err, {"tile.obj, line 5", "32768 corners", "triangulate"}));
}

TEST_F(MeshInput, SmoothsOnlyCreasesUnder30Degrees) {
    for (const auto& [height, lean] : {std::pair{"0.2", degrees(std::atan(0.2))}, {"0.3", 0.0}}) {
        write("roof.obj", std::string("v -1 0 0\nv -1 0 8\nv 1 0 0\nv 1 0 8\nv 0 ") + height + " 0\nv 0 " + height +
                              " 8\nf 1 2 6 5\nf 5 6 4 3\n");
        EXPECT_NEAR(model("sweep line.json roof.obj").worst_normal(), lean, 1e-3);
    }
}

TEST_F(MeshInput, FindsATextureNamedByAWindowsPath) {
    write("tile.obj", "mtllib my tile.mtl\nusemtl a\n" + sheet(1, 1));
    write("my tile.mtl", "newmtl a\nmap_Kd C:\\art\\Road.PNG\n");
    write("road.png", read(project() / "samples/road.png"));
    run("sweep line.json tile.obj --strict -o out.gltf");
    EXPECT_EQ(read("out_0.png"), read("road.png"));
}

TEST_F(MeshInput, WarnsOfMissingFilesAndCopiesOnlyImages) {
    write("tile.obj", "mtllib tile.mtl lost.mtl\nusemtl a\n" + sheet(1, 1));
    write("tile.mtl", "newmtl a\nmap_Kd notes.png\nmap_Ke lost.png\n");
    write("notes.png", "private words");
    model("sweep line.json tile.obj");
    EXPECT_THAT(warnings(), ElementsAre("missing", "missing", "missing"));
    EXPECT_THAT(read("out.glb"), Not(HasSubstr("private words")));
}

TEST_F(MeshInput, MustHaveLengthToBeATile) {
    write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_TRUE(mentions(run("sweep line.json flat.obj -o out.glb", 1).err, {"flat.obj", "--axis"}));
}

}  // namespace

}  // namespace splinecast
