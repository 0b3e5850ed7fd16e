#include "core/interrupt.hpp"

#include <atomic>

namespace splinecast {
namespace {

// Each side writes its own variable before it reads the other's, so at least one of them sees the other.
std::atomic<bool> stop_requested{false};
std::atomic<int> jobs_to_tidy{0};

}  // namespace

bool request_stop() noexcept {
    stop_requested = true;
    return jobs_to_tidy > 0;
}

void throw_if_stop_requested() {
    if (stop_requested) {
        throw Interrupted();
    }
}

TidyingNeeded::TidyingNeeded() noexcept {
    ++jobs_to_tidy;
}

TidyingNeeded::~TidyingNeeded() {
    --jobs_to_tidy;
}

}  // namespace splinecast
