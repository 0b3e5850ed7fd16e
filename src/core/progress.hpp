// How far the process's longest step has got. The library only records it, for a program to show if it wishes.
#pragma once

#include <atomic>
#include <cstddef>

namespace splinecast {

struct ProgressReading {
    const char* step = nullptr;  // Null between steps.
    double share = 0;
};

/// Safe from any thread.
[[nodiscard]] ProgressReading read_progress() noexcept;

/// A step lasts as long as this does. Its functions are safe from many threads.
class Progress {
public:
    /// `step` is a literal, such as "writing".
    Progress(const char* step, std::size_t parts) noexcept;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void advance(double parts = 1) noexcept;

private:
    double parts_;
    std::atomic<double> done_{0};
};

}  // namespace splinecast
