// A libFuzzer target. FUZZ_FILE is the name of a file in tests/inputs, and says which reader it is for.
#include <cstdlib>

#include <tbb/global_control.h>

#include "splinecast/diagnostics.hpp"
#include "support/any_input.hpp"

/// Assimp leaks a little on some damaged files that it accepts: an object whose id is used twice, or zlib's state.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): LeakSanitizer names it.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libassimp\nleak:inflateInit";
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    const char* file = std::getenv("FUZZ_FILE");
    try {
        splinecast::use_input(file == nullptr ? "path.json" : file, {bytes, size});
    } catch (const splinecast::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer.
    }
    return 0;
}
