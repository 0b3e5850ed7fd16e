// Depfiles, watching, progress, the man page and completion.
#include <fmt/core.h>

#include "options/option_table.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

class BuildSystems : public Workspace {
protected:
    BuildSystems() { write_line(4); }

    static void copy_road(const fs::path& folder) {
        fs::create_directories(folder);
        for (const char* file : {"road.obj", "materials.mtl", "road.png"}) {
            fs::copy(project() / "samples" / file, folder);
        }
    }

    /// `is_stale` is a command that fails if anything is to be built.
    void expect_rebuilds(const std::string& build, const std::string& is_stale, const std::string& folder) const {
        for (const std::string& file : {std::string("line.json"), folder + "/materials.mtl", folder + "/road.png"}) {
            ASSERT_EQ(shell(build).status, 0);
            EXPECT_EQ(shell(is_stale).status, 0) << read("road.d");
            fs::last_write_time(file, fs::file_time_type::clock::now() + std::chrono::minutes(1));
            EXPECT_EQ(shell(is_stale).status, 1) << file;
            fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::minutes(1));
        }
    }
};

TEST_F(BuildSystems, MakeAndNinjaFollowADepfileWithAwkwardNames) {
    copy_road("my #1 $kit: é");
    write("job", "splinecast sweep line.json 'my #1 $kit: é/road.obj' -o road.glb --depfile road.d");
    write("Makefile", "road.glb:\n\tsh job\n-include road.d\n");
    expect_rebuilds("make", "make -q", "my #1 $kit: é");
    write("build.ninja", "rule job\n  command = sh job\n  depfile = road.d\nbuild road.glb: job\n");
    expect_rebuilds("ninja", "ninja -n | grep -q 'no work'", "my #1 $kit: é");
    fs::remove("my #1 $kit: é/road.png");
    EXPECT_EQ(shell("make").status, 0);
}

TEST_F(BuildSystems, AWildcardInADepfileStaysAName) {
    write("Makefile", "road.glb:\n\tsh job\n-include road.d\n");
    write("build.ninja", "rule job\n  command = sh job\n  depfile = road.d\nbuild road.glb: job\n");
    const auto write_job = [](const std::string& folder) {
        fs::remove_all(folder);
        copy_road(folder);
        write("job", "splinecast sweep line.json '" + folder + "/road.obj' -o road.glb --depfile road.d");
        fs::remove("road.glb");
    };
    write_job("kit[1]");
    expect_rebuilds("make", "make -q", "kit[1]");
    expect_rebuilds("ninja", "ninja -n | grep -q 'no work'", "kit[1]");
    copy_road("kit1");
    fs::last_write_time("kit1/road.png", fs::file_time_type::clock::now() + std::chrono::minutes(1));
    for (const char* folder : {"kit[1]", "kit*", "kit?"}) {
        write_job(folder);
        expect_rebuilds("make", "make -q", folder);
    }
}

TEST_F(BuildSystems, ANameInADepfileCannotBecomeARecipe) {
    const std::string folder = "a;touch made\nb=c|d\\";
    copy_road(folder);
    write("job", "splinecast sweep line.json a*/road.obj -o road.glb --depfile road.d");
    write("Makefile", "road.glb:\n\tsh job\n-include road.d\n");
    expect_rebuilds("make", "make -q", folder);
    EXPECT_FALSE(listing().contains("made"));
    EXPECT_THAT(run("sample line.json --step 1 --depfile out.d", 2).err, HasSubstr("-o FILE"));
}

TEST_F(BuildSystems, APercentSignInATargetMakesNoPattern) {
    run("place line.json --count 2 -o a%20b.csv --depfile out.d");
    write("Makefile", "%.csv:\n\ttrue\n-include out.d\n");
    fs::last_write_time("line.json", fs::file_time_type::clock::now() + std::chrono::minutes(1));
    EXPECT_EQ(shell("make -q a%20b.csv").status, 1);
}

TEST_F(BuildSystems, AClosedStreamIsNeverTakenForAFile) {
    run("extrude line.json --profile flat:1 -o out.glb -o - --format obj >&-", 1);
    EXPECT_FALSE(listing().contains("out.glb"));
}

TEST_F(BuildSystems, TheSamplesMakefileBuildsEverythingOnce) {
    fs::copy(project() / "samples", ".");
    const Ran ran = shell("make -j2 SIZE=32x18 && make -q SIZE=32x18");
    EXPECT_EQ(ran.status, 0) << ran.err;
    validate("out/flight.glb");
    validate("out/race-track.glb");
}

TEST_F(BuildSystems, WatchSurvivesAHalfSavedFileAndAReplacedOne) {
    write("longer.json", through({{0, 0, 0}, {0, 0, 9}}));
    const Ran ran = shell(R"sh(
        splinecast place line.json --spacing 1 --watch -o out.csv 2>log & trap "kill $!" EXIT
        await() { for _ in $(seq 600); do [ "$(grep -c "$1" log)" -ge "$2" ] && return; sleep 0.05; done; exit 1; }
        await 'built in' 1; echo '{half' >line.json
        await 'failed in' 1; grep -c prop out.csv; rm line.json
        await 'cannot be read' 1; mv longer.json line.json
        await '10 pieces' 1; grep -c prop out.csv)sh");
    EXPECT_EQ(ran.out, "5\n10\n") << read("log");
    EXPECT_THAT(run("place - --path-format json --spacing 1 --watch -o out.csv", 2).err, HasSubstr("standard input"));
}

TEST_F(BuildSystems, ProgressShowsOnlyOnATerminal) {
    // The job waits on a pipe for its path until the test has seen it working.
    const Ran ran = shell(R"sh(mkfifo slow.json
        TERM=xterm script -qfc 'splinecast info slow.json >out' seen >/dev/null &
        for _ in $(seq 600); do grep -qs working seen && break; sleep 0.05; done
        cat line.json >slow.json; wait
        (sleep 0.6; cat line.json) | splinecast info - --path-format json)sh");
    EXPECT_THAT(read("seen"), HasSubstr("working"));
    EXPECT_EQ(ran.err, "");
}

TEST_F(BuildSystems, TheManPageAndCompletionKnowEveryOption) {
    const std::string built = "$(dirname \"$(command -v splinecast)\")";
    std::string page = shell("cat \"" + built + "/man/splinecast.1\"").out;
    std::erase(page, '\\');
    const auto offered = [&](const std::string& words) {
        return shell(
                   fmt::format(
                       R"(. "{}/completions/splinecast"; COMP_WORDS=(splinecast {}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _splinecast; echo "${{COMPREPLY[*]}}")",
                       built, words))
            .out;
    };
    const std::string flags = offered("build --");
    for (const Option* option : scene_options(Command::build)) {
        EXPECT_THAT(page, HasSubstr(fmt::format("--{}", option->name)));
        EXPECT_THAT(flags, HasSubstr(fmt::format("--{}", option->name)));
    }
    EXPECT_EQ(offered("s"), "sweep scatter sample studio\n");
    EXPECT_EQ(offered("fence a --slope r"), "rake\n");
    EXPECT_EQ(offered("fence roa"), "\n");
}

}  // namespace
}  // namespace splinecast
