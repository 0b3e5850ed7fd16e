#include "cli/progress_bar.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdio>

#include <fmt/core.h>

#include "platform/program/streams.hpp"

namespace splinecast {
namespace {

constexpr std::chrono::milliseconds first_painting(400);
constexpr std::chrono::milliseconds between_paintings(100);
constexpr std::size_t bar_cells = 30;
constexpr const char* clear_line = "\r\x1B[K";

}  // namespace

ProgressBar::ProgressBar(bool wanted) {
    if (wanted && errors_can_redraw()) {
        painter_ = std::jthread([this](const std::stop_token& stop) { paint_until_stopped(stop); });
    }
}

void ProgressBar::update(std::string_view step, double fraction) {
    const std::scoped_lock lock(mutex_);
    step_ = step;
    fraction_ = fraction;
}

std::string ProgressBar::text(std::size_t tick) {
    constexpr double percent = 100;
    const std::scoped_lock lock(mutex_);
    if (fraction_ >= 1) {
        return fmt::format("working {}", std::string_view("|/-\\").at(tick % 4));
    }
    return fmt::format("{} [{:<{}}] {:.0f}%", step_, std::string(static_cast<std::size_t>(fraction_ * bar_cells), '#'),
                       bar_cells, fraction_ * percent);
}

void ProgressBar::paint_until_stopped(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    std::size_t tick = 0;
    while (!never.wait_for(lock, stop, tick == 0 ? first_painting : between_paintings,
                           [&] { return stop.stop_requested(); })) {
        std::fputs((clear_line + text(tick++)).c_str(), stderr);
    }
    std::fputs(tick > 0 ? clear_line : "", stderr);
}

}  // namespace splinecast
