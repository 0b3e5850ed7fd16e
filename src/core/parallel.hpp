// Loops on many threads, through oneTBB. Each carries the caller's job to its threads, and checks the stop token before
// every item. A loop that returns has done every item; if an item throws, the loop throws.
#pragma once

#include <cstddef>
#include <functional>

namespace splinecast {

/// How many threads the calling job may use.
[[nodiscard]] std::size_t thread_count();

/// Calls `body` for each item from 0 up to `count`, in any order.
void parallel_for(std::size_t count, const std::function<void(std::size_t item)>& body);

/// Like `parallel_for`, but items are begun in order. `worker` is below `thread_count()`, and no two concurrent calls
/// have the same one, so it can index scratch memory.
void parallel_in_order(std::size_t count, const std::function<void(std::size_t item, std::size_t worker)>& body);

/// Like `parallel_in_order`, for a few large items that run loops of their own. A thread that waits in one of the loops
/// above helps with no other, so nested in those, the last item could be left with one core. These get plain threads.
void parallel_tasks(std::size_t count, const std::function<void(std::size_t item)>& body);

/// Three steps that each batch of work passes through. A batch is known by its slot, which is used again once the batch
/// has finished.
struct Pipeline {
    std::size_t slots = 0;
    std::function<bool(std::size_t slot)> start;   // One at a time, in order. False if there are no more batches.
    std::function<void(std::size_t slot)> work;    // Many at a time.
    std::function<void(std::size_t slot)> finish;  // One at a time, in order.
};

void run_pipeline(const Pipeline& pipeline);

}  // namespace splinecast
