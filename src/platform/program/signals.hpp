// Signals end the program only once its temporary files are gone.
#pragma once

#include <stop_token>

namespace splinecast {

/// A closed pipe and a limit on a file's size become failed writes. SIGINT, SIGTERM and SIGHUP end the program at once,
/// unless a SignalsDeferred lives.
void handle_signals();

/// A stop token that is set by any signal that is to end the program.
[[nodiscard]] std::stop_token signal_stop_token();

/// While one lives there are files to tidy, so a signal only sets the stop token.
class SignalsDeferred {
public:
    SignalsDeferred();
    SignalsDeferred(const SignalsDeferred&) = delete;
    SignalsDeferred& operator=(const SignalsDeferred&) = delete;
    ~SignalsDeferred();
};

/// If a signal has asked the program to end, ends it by that signal, so that a shell or make sees the true cause.
void end_if_signalled();

/// The same, unless a SignalsDeferred lives on any thread.
void end_unless_deferred();

}  // namespace splinecast
