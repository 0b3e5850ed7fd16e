#include "platform/program/serve_trial.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <new>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace splinecast {
namespace {

constexpr std::size_t least_seconds = 4;
constexpr std::size_t bytes_per_second = 500'000;
constexpr std::size_t least_memory = std::size_t{1} << 28U;
constexpr std::size_t memory_per_byte = 200;
constexpr std::size_t longest_reason = 1000;

bool reply(const std::string& bytes) {
    return ::write(STDOUT_FILENO, bytes.data(), bytes.size()) == std::ssize(bytes);
}

std::string receive_input() {
    constexpr std::size_t buffer_bytes = std::size_t{1} << 16U;
    std::array<char, buffer_bytes> buffer{};
    std::string input;
    for (ssize_t count = 0; (count = ::read(STDIN_FILENO, buffer.data(), buffer.size())) > 0;) {
        input.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return input;
}

/// Limits the address space to `more` bytes above what the process has now. A failed allocation ends the process,
/// since work that caught the exception and went on would pass, and then get that memory in the parent.
void limit_memory(std::size_t more) {
    std::set_new_handler([] { std::_Exit(EXIT_FAILURE); });
    std::size_t pages = 0;
    rlimit limit{};
    if (std::ifstream("/proc/self/statm") >> pages && ::getrlimit(RLIMIT_AS, &limit) == 0) {
        limit.rlim_cur =
            std::min<rlim_t>(limit.rlim_cur, pages * static_cast<std::size_t>(::sysconf(_SC_PAGESIZE)) + more);
        ::setrlimit(RLIMIT_AS, &limit);
    }
}

void limit_stack() {
    if (rlimit limit{}; ::getrlimit(RLIMIT_STACK, &limit) == 0) {
        limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, trial_stack_bytes);
        ::setrlimit(RLIMIT_STACK, &limit);
    }
}

/// Limits processor time, which does not depend on how busy the machine is. The alarm ends a wait that would never end.
void limit_time(unsigned seconds) {
    constexpr unsigned clock_margin = 30;
    const rlimit processor{seconds, seconds};
    ::setrlimit(RLIMIT_CPU, &processor);
    const sigset_t none{};
    ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
    static_cast<void>(std::signal(SIGALRM, SIG_DFL));
    ::alarm(seconds * clock_margin);
}

}  // namespace

void serve_trial(const std::function<TrialResult(std::string)>& work) {
    const rlimit no_core{};
    ::setrlimit(RLIMIT_CORE, &no_core);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (!reply({trial_reply::started})) {
        return;
    }
    std::string input = receive_input();
    limit_stack();
    limit_memory(least_memory + memory_per_byte * input.size());
    limit_time(static_cast<unsigned>(least_seconds + input.size() / bytes_per_second));
    const TrialResult result = work(std::move(input));
    if (result.verdict == Verdict::passed) {
        reply({trial_reply::passed});
    } else if (result.verdict == Verdict::refused) {
        reply(trial_reply::refused + result.reason.substr(0, longest_reason) + '\0');
    }
}

}  // namespace splinecast
