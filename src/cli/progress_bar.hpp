// Shows how far a long job has got.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace splinecast {

/// While it lives it draws on standard error, if that is a terminal and the job is slow. It leaves the line empty.
class ProgressBar {
public:
    explicit ProgressBar(bool wanted);

    /// Safe from any thread.
    void update(std::string_view step, double fraction);

private:
    [[nodiscard]] std::string text(std::size_t tick);
    void paint_until_stopped(const std::stop_token& stop);

    std::mutex mutex_;
    std::string step_;
    double fraction_ = 1;  // At 1, the job is between steps.
    std::jthread painter_;
};

}  // namespace splinecast
