#include "platform/program/thread_budget.hpp"

#include <algorithm>
#include <latch>
#include <system_error>
#include <thread>
#include <vector>

#include <sys/resource.h>

namespace splinecast {
namespace {

/// Threads may take half of a limit on memory. Each has a stack, and glibc reserves 64 MiB of addresses for its heap.
std::size_t threads_within(decltype(RLIMIT_AS) resource, std::size_t mebibytes_each) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    ::getrlimit(resource, &limit);
    return std::max<std::size_t>(1, limit.rlim_cur / 2 / (mebibytes_each * mebibyte));
}

/// Limits on processes are shared with other programs and set in several ways, so the threads are simply tried.
std::size_t threads_that_start(std::size_t wanted) {
    std::latch release(1);
    std::vector<std::jthread> others;
    others.reserve(wanted);
    try {
        while (others.size() + 1 < wanted) {
            others.emplace_back([&] { release.wait(); });
        }
    } catch (const std::system_error&) {
        wanted = std::max<std::size_t>(1, others.size() / 2);  // The rest is for trials, and for other programs.
    }
    release.count_down();
    return wanted;
}

}  // namespace

std::size_t affordable_threads(std::size_t wanted) {
    constexpr std::size_t address_mebibytes = 80;
    constexpr std::size_t data_mebibytes = 16;
    return threads_that_start(
        std::min({wanted, threads_within(RLIMIT_AS, address_mebibytes), threads_within(RLIMIT_DATA, data_mebibytes)}));
}

}  // namespace splinecast
