// The good files in tests/inputs, cut short, and the bad ones that have done harm.
#include "support/any_input.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using DamagedInput = Workspace;

TEST_F(DamagedInput, EveryPrefixOfAGoodFileIsReadOrRefusedByName) {
    for (const auto& entry : std::filesystem::directory_iterator(project() / "tests/inputs")) {
        const std::string name = entry.path().filename();
        const std::string whole = entry.is_regular_file() ? read(entry) : "";
        for (std::size_t size = 0; !whole.empty() && size <= whole.size(); ++size) {
            const std::string error = error_of([&] { use_input(name, whole.substr(0, size)); });
            ASSERT_TRUE(error.empty() || (size < whole.size() && error.starts_with(name))) << name << ": " << error;
        }
    }
}

TEST_F(DamagedInput, AFileThatHasDoneHarmIsReadOrRefused) {
    for (const auto& entry : std::filesystem::directory_iterator(project() / "tests/inputs/found")) {
        EXPECT_NO_THROW(error_of([&] { use_input(entry.path().filename(), read(entry)); })) << entry;
    }
}

}  // namespace
}  // namespace splinecast
