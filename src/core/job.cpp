#include "core/job.hpp"

#include <algorithm>
#include <mutex>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace splinecast {

struct Job {
    const Context* context;
    std::mutex callback_mutex;
};

namespace {

thread_local Job* bound_job = nullptr;

}  // namespace

const char* Cancelled::what() const noexcept {
    return "the job was cancelled";
}

void detail::run_in(Context& context, const std::function<void()>& work) {
    if (bound_job != nullptr && bound_job->context == &context) {
        work();
        return;
    }
    if (context.threads < 0) {
        throw Error("a job cannot use fewer than 0 threads; give 0 for one a core");
    }
    Job job{&context};
    const auto work_for_job = [&] {
        const JobBinding binding(&job);
        stop_if_cancelled();
        work();
    };
    // oneTBB prints a warning for an arena that is larger than the process allows.
    const auto allowed =
        static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    context.threads > 0 ? tbb::task_arena(std::min(context.threads, allowed)).execute(work_for_job) : work_for_job();
}

Job* current_job() noexcept {
    return bound_job;
}

JobBinding::JobBinding(Job* job) noexcept : earlier_(std::exchange(bound_job, job)) {}

JobBinding::~JobBinding() {
    bound_job = earlier_;
}

void stop_if_cancelled() {
    if (bound_job != nullptr && bound_job->context->stop.stop_requested()) {
        throw Cancelled();
    }
}

ProgressMeter::ProgressMeter(const char* step, std::size_t parts)
    : job_(bound_job != nullptr && bound_job->context->on_progress && parts > 0 ? bound_job : nullptr),
      step_(step),
      parts_(static_cast<double>(parts)) {
    if (job_ != nullptr) {
        const std::scoped_lock lock(job_->callback_mutex);
        job_->context->on_progress(step_, 0);
    }
}

void ProgressMeter::advance(double parts) {
    constexpr int whole = 100;
    constexpr double rounding = 1e-6;  // Parts may be fractions, whose sum falls just short.
    if (job_ == nullptr) {
        return;
    }
    const int percent = std::min(whole, static_cast<int>((done_ += parts) / parts_ * whole + rounding));
    if (percent <= reported_percent_) {
        return;
    }
    if (const std::scoped_lock lock(job_->callback_mutex); percent > reported_percent_) {
        reported_percent_ = percent;
        job_->context->on_progress(step_, static_cast<double>(percent) / whole);
    }
}

void report_stage_end(const std::string& stage, std::chrono::duration<double> time) {
    if (bound_job != nullptr && bound_job->context->on_stage_end) {
        const std::scoped_lock lock(bound_job->callback_mutex);
        bound_job->context->on_stage_end(stage, time.count());
    }
}

}  // namespace splinecast
