// Signals end the program only once its temporary files are gone.
#pragma once

namespace splinecast {

/// A closed pipe and a limit on a file's size become failed writes.
void handle_signals();

/// If a signal has asked the program to end, ends it by that signal, so that a shell or make sees the true cause.
void end_if_signalled();

}  // namespace splinecast
