// Knowing whether what was read has changed.
#include "platform/inputs.hpp"

#include <thread>

#include "support/workspace.hpp"

namespace splinecast {
namespace {

using Evidences = Workspace;

TEST_F(Evidences, GoByContentsAndNotByTime) {
    write("a", "one");
    Diagnostics diagnostics;
    Inputs inputs(diagnostics);
    EXPECT_EQ(inputs.read("a"), "one");
    Evidence evidence = inputs.evidence();
    const auto time = std::filesystem::last_write_time("a");
    write("a", "two");
    std::filesystem::last_write_time("a", time);
    EXPECT_FALSE(evidence.still_holds());
    write("a", "one");
    EXPECT_TRUE(evidence.still_holds());
    std::filesystem::remove("a");
    EXPECT_FALSE(evidence.still_holds());
}

TEST_F(Evidences, NoticeAChangeToAFileThatHadSettled) {
    write("a", "one");
    std::this_thread::sleep_for(std::chrono::milliseconds(2100));
    Diagnostics diagnostics;
    Inputs inputs(diagnostics);
    EXPECT_EQ(inputs.read("a"), "one");
    Evidence evidence = inputs.evidence();
    EXPECT_TRUE(evidence.still_holds());
    write("a", "two");
    EXPECT_FALSE(evidence.still_holds());
}

TEST_F(Evidences, NoticeANameThatAppears) {
    Diagnostics diagnostics;
    Inputs exact(diagnostics);
    Inputs any_case(diagnostics);
    EXPECT_FALSE(exact.has_file("b"));
    EXPECT_FALSE(any_case.find_in_any_case("", "b"));
    write("other", "");
    EXPECT_TRUE(Evidence(any_case.evidence()).still_holds());
    write("B", "");
    EXPECT_FALSE(Evidence(any_case.evidence()).still_holds());
    EXPECT_TRUE(Evidence(exact.evidence()).still_holds());
    write("b", "");
    EXPECT_FALSE(Evidence(exact.evidence()).still_holds());
}

}  // namespace
}  // namespace splinecast
