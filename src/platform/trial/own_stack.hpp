// Runs recursive code on a stack of known size. A caller's thread may have as little as 128 KiB.
#pragma once

#include <cstddef>
#include <functional>

namespace splinecast {

/// Calls `work` on a new thread, for the caller's job, and waits for it. Passes on whatever it throws.
void run_on_own_stack(std::size_t stack_bytes, const std::function<void()>& work);

}  // namespace splinecast
