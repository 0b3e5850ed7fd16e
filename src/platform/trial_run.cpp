#include "platform/trial_run.hpp"

#include <array>
#include <csignal>
#include <fstream>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "platform/descriptor.hpp"

namespace splinecast {
namespace {

constexpr std::size_t least_seconds = 4;
constexpr std::size_t bytes_per_second = 500'000;
constexpr std::size_t least_memory = std::size_t{1} << 28U;
constexpr std::size_t memory_per_byte = 200;

/// A sanitizer's allocator ends the process where another would throw, which is as good here.
void limit_memory(std::size_t more) {
    std::size_t pages = 0;
    rlimit limit{};
    if (std::ifstream("/proc/self/statm") >> pages && ::getrlimit(RLIMIT_AS, &limit) == 0) {
        limit.rlim_cur =
            std::min<rlim_t>(limit.rlim_cur, pages * static_cast<std::size_t>(::sysconf(_SC_PAGESIZE)) + more);
        ::setrlimit(RLIMIT_AS, &limit);
    }
}

[[noreturn]] void run_trial(std::size_t input_bytes, const std::function<bool()>& work, int verdict) noexcept {
    const rlimit no_core{};
    ::setrlimit(RLIMIT_CORE, &no_core);
    ::dup2(::open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    limit_memory(least_memory + memory_per_byte * input_bytes);
    // The processor's time does not depend on how busy the machine is. The clock's ends a wait that would never end.
    constexpr unsigned clock_margin = 30;
    const auto seconds = static_cast<unsigned>(least_seconds + input_bytes / bytes_per_second);
    const rlimit processor{seconds, seconds};
    ::setrlimit(RLIMIT_CPU, &processor);
    static_cast<void>(std::signal(SIGALRM, SIG_DFL));
    ::alarm(seconds * clock_margin);
    ::_exit(work() && ::write(verdict, "y", 1) == 1 ? 0 : 1);
}

}  // namespace

bool survives_trial(std::size_t input_bytes, const std::function<bool()>& work) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        return true;
    }
    const Descriptor reading(ends[0]);
    Descriptor writing(ends[1]);
    const pid_t child = ::fork();
    if (child == 0) {
        run_trial(input_bytes, work, writing.number());
    }
    writing = {};
    // The verdict comes by a pipe, since a program that ignores SIGCHLD gets no exit status.
    char verdict = 0;
    while (::read(reading.number(), &verdict, 1) < 0 && errno == EINTR) {
    }
    while (child > 0 && ::waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
    return child < 0 || verdict != 0;
}

}  // namespace splinecast
