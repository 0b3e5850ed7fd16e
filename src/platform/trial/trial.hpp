// Tries out, in a process of its own, work that may crash, hang or take all the memory.
//
// The process is spawned, never forked, since a fork beside other threads can inherit a lock that nobody will release.
// Its program is held as bytes in this one and run from memory, so there is no file to install, and it works from a
// shared library too.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace splinecast {

/// What the trial's program writes to its standard output.
namespace trial_reply {
constexpr char started = 's';
constexpr char passed = 'p';
constexpr char refused = 'r';  // The reason follows, and ends with a zero byte.
}  // namespace trial_reply

/// The stack that a trial may use. Work that has passed is safe on a larger one.
constexpr std::size_t trial_stack_bytes = std::size_t{1} << 23U;

/// Work that is `refused` ended in good order and gave a reason. Work that `failed` crashed or passed a limit.
enum class Verdict { passed, refused, failed, not_started };

struct TrialResult {
    Verdict verdict;
    std::string reason;  // Only for a refusal.
};

/// Runs an executable, given as its bytes, with one argument and with `input` on its standard input. The executable
/// sets its own limits, by `serve_trial`. If the job is cancelled, the process is killed.
[[nodiscard]] TrialResult run_trial(std::string_view executable, std::string argument, std::string_view input);

}  // namespace splinecast
