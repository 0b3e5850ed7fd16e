// Lets a signal stop a job without leaving temporary files. The library installs no handler itself.
#pragma once

#include <exception>

namespace splinecast {

/// Thrown by the next write after `request_stop`, so that destructors remove what was begun.
struct Interrupted : std::exception {};

/// Safe in a signal handler. False means that nothing needs tidying, so the process may end at once.
bool request_stop() noexcept;

void throw_if_stop_requested();

/// While one of these lives, there are files to tidy.
class TidyingNeeded {
public:
    TidyingNeeded() noexcept;
    ~TidyingNeeded();
    TidyingNeeded(const TidyingNeeded&) = delete;
    TidyingNeeded& operator=(const TidyingNeeded&) = delete;
};

}  // namespace splinecast
