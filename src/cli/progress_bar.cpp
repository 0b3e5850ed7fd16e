#include "cli/progress_bar.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>
#include <unistd.h>

#include "core/progress.hpp"

namespace splinecast {
namespace {

constexpr std::chrono::milliseconds first_painting(400);
constexpr std::chrono::milliseconds between_paintings(100);
constexpr std::size_t bar_cells = 30;
constexpr const char* clear_line = "\r\x1B[K";

std::string bar_text(std::size_t tick) {
    constexpr double percent = 100;
    const auto [step, given] = read_progress();
    if (step == nullptr) {
        return fmt::format("working {}", std::string_view("|/-\\").at(tick % 4));
    }
    const double share = std::clamp(given, 0.0, 1.0);
    return fmt::format("{} [{:<{}}] {:.0f}%", step, std::string(static_cast<std::size_t>(share * bar_cells), '#'),
                       bar_cells, share * percent);
}

void paint_until_stopped(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    std::size_t tick = 0;
    while (!never.wait_for(lock, stop, tick == 0 ? first_painting : between_paintings,
                           [&] { return stop.stop_requested(); })) {
        std::fputs((clear_line + bar_text(tick++)).c_str(), stderr);
    }
    std::fputs(tick > 0 ? clear_line : "", stderr);
}

}  // namespace

ProgressBar::ProgressBar(bool wanted) {
    const char* terminal = std::getenv("TERM");
    if (wanted && ::isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb")) {
        painter_ = std::jthread(paint_until_stopped);
    }
}

}  // namespace splinecast
