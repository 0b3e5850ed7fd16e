// Outputs that are not plain files, jobs that share a folder, and jobs with little room.
#include <nlohmann/json.hpp>

#include "support/workspace.hpp"

namespace splinecast {
namespace {

class OutputManners : public Workspace {
protected:
    OutputManners() {
        write_line(9);
        for (const char* file : {"road.obj", "materials.mtl", "road.png"}) {
            std::filesystem::copy(project() / "samples" / file, ".");
        }
    }
};

TEST_F(OutputManners, ADescriptorIsWrittenWhereItStands) {
    const std::string table = run("sample line.json --step 3").out;
    std::filesystem::create_symlink("/dev/stdout", "link");
    for (const char* output : {"/dev/stdout >>log", "/proc/self/fd/1 >>log", "/dev/fd/7 7>>log", "link >>log"}) {
        write("log", "first\n");
        ASSERT_EQ(shell(std::string("{ splinecast sample line.json --step 3 --format csv -o ") + output + "; }").status,
                  0);
        EXPECT_EQ(read("log"), "first\n" + table) << output;
    }
    EXPECT_TRUE(std::filesystem::is_symlink("link"));
}

TEST_F(OutputManners, ADeviceGetsNoSideFiles) {
    std::filesystem::create_symlink("/dev/null", "out.obj");
    const std::set<std::string> before = listing();
    EXPECT_THAT(run("sweep line.json road.obj -o out.obj --report /dev/null").err, HasSubstr("leaves out materials"));
    EXPECT_EQ(listing(), before);
    EXPECT_THAT(run("sweep line.json road.obj -o /dev/stdout --format gltf", 1).err, HasSubstr("--format glb"));
}

TEST_F(OutputManners, FilesArePutInPlaceUnderTheFoldersLock) {
    // The job must wait for the lock, and the old model is still whole just before that is let go.
    run("sweep line.json road.obj -o a.gltf --count 1");
    const std::string old_buffer = read("a.bin");
    const Ran ran = shell(
        "exec 9<.; flock 9; splinecast sweep line.json road.obj -o a.gltf --count 3 --verbose 9<&- 2>log & "
        "until grep -q writing log; do sleep 0.01; done; sleep 0.1; cp a.bin held.bin; flock -u 9; wait");
    ASSERT_EQ(ran.status, 0);
    EXPECT_EQ(read("held.bin"), old_buffer);
    EXPECT_GT(read("a.bin").size(), old_buffer.size());
    EXPECT_EQ(read_json("a.gltf")["buffers"][0]["byteLength"], read("a.bin").size());
}

#ifndef SPLINECAST_SANITIZED  // The sanitizer's own tables are past any cap.
TEST_F(OutputManners, ManyThreadsUnderACapOnMemoryBecomeFewer) {
    write_line(20'000);
    run("sweep line.json road.obj -o free.obj");
    for (const char* cap : {"-v 1048576", "-d 262144"}) {
        const Ran ran = shell(std::string("ulimit ") + cap +
                              "; splinecast sweep line.json road.obj -o capped/free.obj --threads 64");
        EXPECT_EQ(ran.status, 0) << ran.err;
        EXPECT_THAT(ran.err, HasSubstr("--threads 64"));
        EXPECT_TRUE(read("capped/free.obj") == read("free.obj"));
    }
}
#endif

TEST_F(OutputManners, AFormatThatIsNotReadIsNamedWithItsCure) {
    write("reply.json", R"({"version": 1, "generator": "Overpass API", "elements": []})");
    write("plan.dxf", std::string("AutoCAD Binary DXF\r\n\x1A") + '\0');
    write("old.fbx", "FBXHeaderExtension: {\n FBXVersion: 6100\n}\n");
    write("older.fbx", std::string("Kaydara FBX Binary  \0\x1A\0\xD4\x17\0\0", 27));
    for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::vector<std::string>>>{
             {"info reply.json", {"reply.json", "no path", "a way"}},
             {"info plan.dxf", {"binary", "text"}},
             {"info a.kmz", {"unzip"}},
             {"info old.fbx", {"FBX 6.1", "before 7.1"}},
             {"info older.fbx", {"FBX 6.1", "before 7.1"}},
             {"sweep a.glb line.json -o b.glb", {"put the path before the mesh"}}}) {
        EXPECT_TRUE(mentions(run(arguments, 1).err, words));
    }
}

}  // namespace
}  // namespace splinecast
