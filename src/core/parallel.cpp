#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "core/job.hpp"

namespace splinecast {
namespace {

/// Runs a loop apart from all others, in two ways.
/// - Its task group is its own. By default, an exception in an outer loop makes an inner one return early and in
///   silence, and the inner one's caller would go on with half its results.
/// - While its thread waits, it takes only this loop's tasks. One from another job could hold this job up for long.
void run_isolated(const std::function<void(tbb::task_group_context&)>& loop) {
    tbb::this_task_arena::isolate([&] {
        tbb::task_group_context group(tbb::task_group_context::isolated);
        loop(group);
    });
}

/// One worker's share of a loop whose items are begun in order.
template <typename Body>
void take_items(std::atomic<std::size_t>& next, std::size_t count, const Body& body) {
    try {
        for (std::size_t item = next++; item < count; item = next++) {
            stop_if_cancelled();
            body(item);
        }
    } catch (...) {
        next = count;  // The other workers then begin nothing more.
        throw;
    }
}

}  // namespace

std::size_t thread_count() {
    return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
    Job* const job = current_job();
    const auto do_range = [&](const tbb::blocked_range<std::size_t>& range) {
        const JobBinding binding(job);
        for (std::size_t item = range.begin(); item < range.end(); ++item) {
            stop_if_cancelled();
            body(item);
        }
    };
    run_isolated([&](tbb::task_group_context& group) {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), do_range, group);
    });
}

void parallel_in_order(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body) {
    std::atomic<std::size_t> next{0};
    parallel_for(std::min(count, thread_count()),
                 [&](std::size_t worker) { take_items(next, count, [&](std::size_t item) { body(item, worker); }); });
}

void parallel_tasks(std::size_t count, const std::function<void(std::size_t)>& body) {
    std::atomic<std::size_t> next{0};
    const auto work = [&, job = current_job()] {
        const JobBinding binding(job);
        take_items(next, count, body);
    };
    std::vector<std::future<void>> helpers;  // Each waits for its thread when it is destroyed.
    while (helpers.size() + 1 < std::min(count, thread_count())) {
        helpers.push_back(std::async(std::launch::async, work));
    }
    work();
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
}

void run_pipeline(const Pipeline& pipeline) {
    Job* const job = current_job();
    std::size_t started = 0;
    // Batches leave in order, and no more than there are slots are under way, so each slot is free when its turn comes.
    const auto start = [&](tbb::flow_control& flow) {
        const JobBinding binding(job);
        stop_if_cancelled();
        const std::size_t slot = started++ % pipeline.slots;
        if (!pipeline.start(slot)) {
            flow.stop();
        }
        return slot;
    };
    const auto work = [&](std::size_t slot) {
        const JobBinding binding(job);
        pipeline.work(slot);
        return slot;
    };
    const auto finish = [&](std::size_t slot) {
        const JobBinding binding(job);
        pipeline.finish(slot);
    };
    const auto steps = tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, start) &
                       tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, work) &
                       tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, finish);
    run_isolated([&](tbb::task_group_context& group) { tbb::parallel_pipeline(pipeline.slots, steps, group); });
}

}  // namespace splinecast
