// The model formats, and how files are replaced.
#include <nlohmann/json.hpp>

#include "formats/obj/write/obj_line.hpp"
#include "platform/output/file_sink.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

class Writing : public Workspace {
protected:
    Writing() {
        write("hill.json", helix(60, 5));
        write("fine.obj", sheet(8, 2, 32, 16));
        fs::copy(project() / "samples", "samples");
    }

    const std::string large_job = "sweep hill.json fine.obj";
    const std::string textured_job = "sweep hill.json samples/road.obj";
};

TEST_F(Writing, GivesTheSameModelInEachFormat) {
    const Soup wanted = model(textured_job);
    run(textured_job + " -o 'new folder/a #1.obj' -o 'new folder/b #1.gltf' -o plain.gltf");
    validate("new folder/b #1.gltf");
    for (const char* file : {"new folder/a #1.obj", "plain.gltf"}) {
        const Soup mesh(file);
        ASSERT_EQ(mesh.triangles.size(), wanted.triangles.size());
        EXPECT_NEAR(mesh.area(), wanted.area(), 1e-3);
        EXPECT_TRUE(is_near(mesh.triangles[9][1].normal, wanted.triangles[9][1].normal, 1e-5));
        EXPECT_LT(glm::distance(mesh.triangles[9][1].uv, wanted.triangles[9][1].uv), 1e-5);
    }
    EXPECT_THAT(read("new folder/a #1.mtl"), HasSubstr("map_Kd a #1_0.png\n"));
    EXPECT_EQ(read("new folder/a #1_0.png"), read("samples/road.png"));
}

TEST_F(Writing, GivesTheSameBytesWhateverTheThreadsOrTheName) {
    EXPECT_NEAR(model(large_job).area(), 8 * std::hypot(120 * pi, 5), 0.1);
    run(large_job + " --threads 1 -o 1/out.obj -o 1/one.glb");
    run(large_job + " --threads 5 -o 5/out.obj -o 5/five.glb");
    EXPECT_TRUE(read("1/out.obj") == read("5/out.obj"));
    EXPECT_TRUE(read("1/one.glb") == read("out.glb"));
    EXPECT_TRUE(read("5/five.glb") == read("out.glb"));
    EXPECT_TRUE(shell("splinecast " + large_job + " -o - --format glb | cat").out == read("out.glb"));
}

TEST_F(Writing, UsesLongIndicesForALargeTile) {
    write("huge.obj", sheet(1, 1, 255, 255));
    write_line(1);
    EXPECT_NEAR(model("sweep line.json huge.obj").area(), 1, 1e-5);
}

TEST_F(Writing, KeepsPrecisionFarFromTheOrigin) {
    write("far.json", through({{500'000, 0, 5'000'000}, {500'010, 0, 5'000'000}}));
    write("wall.obj", box({-0.125, 0, 0}, {0.125, 1, 2}));
    run("sweep far.json wall.obj -o out.gltf -o out.obj");
    nlohmann::json out = read_json("out.gltf");
    const std::size_t positions = out["meshes"][0]["primitives"][0]["attributes"]["POSITION"];
    EXPECT_EQ(out["nodes"][0]["translation"][2].get<double>() + out["accessors"][positions]["max"][2].get<double>(),
              5'000'000.125);
    EXPECT_THAT(read("out.obj"), HasSubstr("v 500010 1 4999999.875\n"));
}

TEST_F(Writing, StoresAnImageOnceWhateverItIsCalled) {
    write("copy/post.obj", "mtllib post.mtl\nusemtl other\n" + sheet(1, 1));
    write("copy/post.mtl", "newmtl other\nmap_Kd other.png\n");
    fs::copy("samples/road.png", "copy/other.png");
    run("fence hill.json samples/road.obj --post copy/post.obj -o out.gltf");
    EXPECT_EQ(read_json("out.gltf")["images"].size(), 1);
    EXPECT_EQ(read_json("out.gltf")["materials"].size(), 2);
}

TEST_F(Writing, KeepsANameOnItsLine) {
    run(textured_job + " --name $'a\\nv 9 9 9\\xE9' -o out.obj -o out.gltf");
    EXPECT_THAT(read("out.obj"), HasSubstr("\no a_v 9 9 9é\n"));
    EXPECT_EQ(read_json("out.gltf")["nodes"][0]["name"], "a\nv 9 9 9é");
}

TEST_F(Writing, LeavesEverythingAsItWasWhenAWriteFails) {
    for (const std::string name : {"out.glb", "out.gltf", "out.obj"}) {
        write(name, "old");
        const std::set<std::string> before = listing();
        const Ran ran = shell("ulimit -f 64; splinecast " + large_job + " --report new/report.json -o " + name);
        EXPECT_EQ(ran.status, 1);
        EXPECT_TRUE(mentions(ran.err, {"out.", "cannot be written"}));
        EXPECT_EQ(read(name), "old");
        EXPECT_EQ(listing(), before);
    }
}

TEST_F(Writing, LeavesNothingAfterASignal) {
    write("out.obj", "old");
    const std::set<std::string> before = listing();
    const Ran ran =
        shell("splinecast " + large_job +
              " --count 20000 -o out.obj &\n"
              "until compgen -G '.splinecast*' || ! kill -0 $!; do sleep 0.01; done; kill -TERM $!; wait $!");
    EXPECT_EQ(ran.status, 128 + SIGTERM);
    EXPECT_EQ(read("out.obj"), "old");
    EXPECT_EQ(listing(), before);
}

TEST_F(Writing, LeavesTheOldHeightmapAfterAFailedWriteOrASignal) {
    write("flat.r16", std::string(std::size_t{2} * 300 * 300, '\x40'));
    const std::string ground = " --terrain flat.r16 --terrain-size 900,1,900 --heightmap carved.r16 ";
    write("carved.r16", "old");
    write("out.obj", "old");
    const std::set<std::string> before = listing();
    // The model fits under the cap, and the heightmap does not.
    const Ran full = shell("ulimit -f 64; splinecast terrain" + ground + "-o out.obj");
    EXPECT_EQ(full.status, 1);
    EXPECT_TRUE(mentions(full.err, {"carved.r16", "cannot be written"}));
    const Ran ended =
        shell("splinecast " + large_job + ground +
              "--count 20000 -o out.obj &\n"
              "until compgen -G '.splinecast*' || ! kill -0 $!; do sleep 0.01; done; kill -TERM $!; wait $!");
    EXPECT_EQ(ended.status, 128 + SIGTERM);
    EXPECT_EQ(read("carved.r16") + read("out.obj"), "oldold");
    EXPECT_EQ(listing(), before);
}

TEST_F(Writing, RefusesToReplaceAnInput) {
    fs::create_symlink("fine.obj", "link.obj");
    EXPECT_THAT(run(large_job + " -o link.obj", 1).err, HasSubstr("inputs"));
    EXPECT_THAT(run(textured_job + " -o samples/materials.obj", 1).err, HasSubstr("materials.mtl"));
    EXPECT_EQ(read("fine.obj"), sheet(8, 2, 32, 16));
}

TEST_F(Writing, GoesThroughALinkAndKeepsPermissions) {
    write("real.glb", "old");
    fs::permissions("real.glb", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real.glb", "link.glb");
    run(textured_job + " -o link.glb");
    EXPECT_TRUE(fs::is_symlink("link.glb"));
    EXPECT_TRUE(read("real.glb").starts_with("glTF"));
    EXPECT_EQ(fs::status("real.glb").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Writing, PutsBackSideFilesIfTheMainFileCannotBeReplaced) {
    write("side", "old");
    FileSink files({});
    files.open("main").append("new");
    files.add_side_file("side", "new");
    files.add_side_file("added", "new");
    write("main/in the way", "");
    EXPECT_THAT(error_of([&] { files.commit(); }), HasSubstr("main"));
    EXPECT_EQ(read("side"), "old");
    EXPECT_FALSE(fs::exists("added"));
}

TEST_F(Writing, RefusesAJobPastALimit) {
    write("far.json", through({{0, 0, 0}, {0, 0, 9e8}}));
    const std::set<std::string> before = listing();
    EXPECT_THAT(run(large_job + " --max-triangles 1000 -o out.glb", 1).err, HasSubstr("--max-triangles"));
    EXPECT_THAT(run(large_job + " --count 600000 --no-subdivide --max-triangles 1e9 -o out.glb", 1).err,
                HasSubstr(".gltf"));
    for (const char* job :
         {"sweep far.json fine.obj -o out.glb", "fence far.json --spacing 1 -o out.csv", "sample far.json --step 1"}) {
        EXPECT_THAT(run(job, 1).err, HasSubstr("limit"));
    }
    EXPECT_EQ(listing(), before);
}

TEST(ObjLine, RoundsToTheNearestMillionth) {
    ObjLine line;
    for (const double value : {0.0, -1e-7, 0.9999996, -0.05, 10.000001, 1e9 + 0.25, 1e20}) {
        line.put_decimal(value);
    }
    EXPECT_EQ(line.text(), " 0 0 1 -0.05 10.000001 1000000000.25 1e+20");
}

}  // namespace

}  // namespace splinecast
