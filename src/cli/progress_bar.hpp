// Shows how far a long job has got.
#pragma once

#include <thread>

namespace splinecast {

/// While it lives it draws on standard error, if that is a terminal and the job is slow. It leaves the line empty.
class ProgressBar {
public:
    explicit ProgressBar(bool wanted);

private:
    std::jthread painter_;
};

}  // namespace splinecast
