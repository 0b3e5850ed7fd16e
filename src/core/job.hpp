// The job that the calling thread is working for.
//
// Paths and plans outlive the job that made them, and are used by the next, so they cannot hold a Context. Instead
// `run_job` binds the context to its thread, and the loops in core/parallel.hpp carry it to theirs. Outside a job,
// nothing here has any effect.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <string>

#include "splinecast/context.hpp"

namespace splinecast {

struct Job;

/// The calling thread's job, or null outside a job.
[[nodiscard]] Job* current_job() noexcept;

/// While a binding lives, its thread works for the given job.
class JobBinding {
public:
    explicit JobBinding(Job* job) noexcept;
    JobBinding(const JobBinding&) = delete;
    JobBinding& operator=(const JobBinding&) = delete;
    ~JobBinding();

private:
    Job* earlier_;
};

/// Throws Cancelled if the job's stop token is set. It takes nanoseconds, and belongs in any loop that grows with the
/// input.
void stop_if_cancelled();

/// Reports the progress of one step, in whole per cent. It is safe from many threads.
class ProgressMeter {
public:
    /// `step` is a literal, such as "writing".
    ProgressMeter(const char* step, std::size_t parts);

    void advance(double parts = 1);

private:
    Job* job_;
    const char* step_;
    double parts_;
    std::atomic<double> done_{0};
    std::atomic<int> reported_percent_{0};
};

void report_stage_end(const std::string& stage, std::chrono::duration<double> time);

/// Calls `work` and gives its result. If it does not throw, the job is told how long the stage took.
template <typename Work>
auto timed_stage(const std::string& stage, const Work& work) {
    stop_if_cancelled();
    const auto start = std::chrono::steady_clock::now();
    if constexpr (std::is_void_v<decltype(work())>) {
        work();
        report_stage_end(stage, std::chrono::steady_clock::now() - start);
    } else {
        auto result = work();
        report_stage_end(stage, std::chrono::steady_clock::now() - start);
        return result;
    }
}

}  // namespace splinecast
