// The process that tries a file before Assimp reads it here.
#include "platform/trial/trial.hpp"

#include <atomic>
#include <csignal>
#include <thread>

#include <sys/resource.h>
#include <sys/wait.h>

#include "formats/mesh_file/reader_trial.hpp"
#include "platform/trial/own_stack.hpp"
#include "splinecast/context.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Trials : public Workspace {
protected:
    Trials() {
        write("good.stl",
              "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 1\nvertex 1 0 "
              "0\nendloop\nendfacet\nendsolid a\n");
        std::filesystem::copy(project() / "tests/inputs/found/mesh.holds-itself.dae", "crash.dae");
    }

    static void expect_right_verdicts() {
        Diagnostics diagnostics;
        EXPECT_EQ(read_mesh("good.stl", {}, diagnostics).triangle_count(), 1);
        EXPECT_THAT(diagnostics.guesses, IsEmpty());
        EXPECT_TRUE(mentions(error_of([&] { static_cast<void>(read_mesh("crash.dae", {}, diagnostics)); }),
                             {"crash.dae", "damaged"}));
    }
};

TEST_F(Trials, WorkInAProgramThatIsCopiedAlone) {
    const Ran ran = shell(R"sh(mkdir alone; cp "$(command -v splinecast)" alone/tool
        env -i alone/tool info good.stl <&- && env -i alone/tool info crash.dae)sh");
    EXPECT_THAT(ran.out, HasSubstr("triangles"));
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, AllOf(HasSubstr("crash.dae: the file is damaged"), Not(HasSubstr("unchecked"))));
}

TEST_F(Trials, WorkFromManyThreadsAndNeverFork) {
    static std::atomic<int> forks{0};
    ::pthread_atfork([] { ++forks; }, nullptr, nullptr);
    {
        std::vector<std::jthread> threads(4);
        std::ranges::generate(threads, [] { return std::jthread(expect_right_verdicts); });
    }
    EXPECT_EQ(forks, 0);
    EXPECT_EQ(::waitpid(-1, nullptr, WNOHANG), -1) << "a child is left";
}

TEST_F(Trials, WorkWhereChildrenAreIgnored) {
    const auto earlier = std::signal(SIGCHLD, SIG_IGN);
    expect_right_verdicts();
    static_cast<void>(std::signal(SIGCHLD, earlier));
}

TEST_F(Trials, TellAProgramThatDoesNotStartFromOneThatFails) {
    EXPECT_EQ(run_trial("not a program", "stl", std::string(1'000'000, 'x')).verdict, Verdict::not_started);
    EXPECT_EQ(run_trial(reader_trial_executable(), "dae", read("crash.dae")).verdict, Verdict::failed);
}

TEST_F(Trials, BringBackTheReasonForARefusal) {
    write("odd.dae", "<COLLADA version='1.4.1'><scene><instance_visual_scene url='#nowhere'/></scene></COLLADA>");
    const TrialResult result = run_trial(reader_trial_executable(), "dae", read("odd.dae"));
    EXPECT_EQ(result.verdict, Verdict::refused);
    EXPECT_THAT(result.reason, HasSubstr("nowhere"));
    EXPECT_TRUE(mentions(run("info odd.dae", 1).err, {"odd.dae: this cannot be read as a mesh", "nowhere"}));
}

TEST_F(Trials, FailOnAnAllocationThatAssimpWouldSurvive) {
    const std::string bytes = read(project() / "tests/inputs/found/mesh.huge-array.fbx");
    EXPECT_EQ(run_trial(reader_trial_executable(), "fbx", bytes).verdict, Verdict::failed);
}

TEST_F(Trials, HoldForACallerWithASmallStack) {
    std::string text = "<COLLADA version='1.4.1'><library_nodes>";
    for (int depth = 0; depth < 1500; ++depth) {
        text += "<node id='n" + std::to_string(depth) + "'><instance_node url='#n" + std::to_string(depth + 1) +
                "'/></node>";
    }
    text +=
        "<node id='n1500'/></library_nodes><library_visual_scenes><visual_scene id='s'><node><instance_node "
        "url='#n0'/></node>"
        "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>";
    write("deep.dae", text);
    ASSERT_EQ(run_trial(reader_trial_executable(), "dae", text).verdict, Verdict::passed);
    run_on_own_stack(std::size_t{256} * 1024, [] {
        Diagnostics diagnostics;
        EXPECT_THAT(error_of([&] { static_cast<void>(read_mesh("deep.dae", {}, diagnostics)); }),
                    HasSubstr("no triangles"));
    });
}

TEST_F(Trials, RaiseNoSignalWhereFilesMustBeEmpty) {
    rlimit earlier{};
    ::getrlimit(RLIMIT_FSIZE, &earlier);
    const rlimit empty{0, earlier.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &empty);
    const Verdict verdict = run_trial(reader_trial_executable(), "stl", "").verdict;
    ::setrlimit(RLIMIT_FSIZE, &earlier);
    EXPECT_EQ(verdict, Verdict::not_started);
}

TEST_F(Trials, EndWithTheirJob) {
    std::stop_source source;
    Context context{.stop = source.get_token()};
    const auto wait_for_ever = [&] {
        source.request_stop();
        return run_trial(read("/bin/sleep"), "1000", "");
    };
    EXPECT_THROW(run_job(context, wait_for_ever), Cancelled);
    EXPECT_EQ(::waitpid(-1, nullptr, WNOHANG), -1) << "a child is left";
}

}  // namespace
}  // namespace splinecast
