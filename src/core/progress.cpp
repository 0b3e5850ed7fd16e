#include "core/progress.hpp"

namespace splinecast {
namespace {

std::atomic<const char*> current_step{nullptr};
std::atomic<double> current_share{0};

}  // namespace

ProgressReading read_progress() noexcept {
    return {current_step, current_share};
}

Progress::Progress(const char* step, std::size_t parts) noexcept : parts_(static_cast<double>(parts)) {
    current_share = 0;
    current_step = step;
}

Progress::~Progress() {
    current_step = nullptr;
}

void Progress::advance(double parts) noexcept {
    current_share = (done_ += parts) / parts_;
}

}  // namespace splinecast
