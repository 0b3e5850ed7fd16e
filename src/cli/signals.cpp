#include "cli/signals.hpp"

#include <atomic>
#include <csignal>

#include "core/interrupt.hpp"

namespace splinecast {
namespace {

std::atomic<int> received{0};

void set_handler(int signal, void (*handler)(int)) {
    struct sigaction action {};  // Without SA_RESTART, so that a write to a full pipe returns.
    action.sa_handler = handler;
    ::sigaction(signal, &action, nullptr);
}

void on_signal(int signal) {
    received = signal;
    if (!request_stop()) {
        end_if_signalled();
    }
}

}  // namespace

void handle_signals() {
    set_handler(SIGPIPE, SIG_IGN);
    set_handler(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        ::sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) {  // As nohup and background jobs ask.
            set_handler(signal, on_signal);
        }
    }
}

void end_if_signalled() {
    if (const int signal = received; signal != 0) {
        set_handler(signal, SIG_DFL);
        static_cast<void>(std::raise(signal));
    }
}

}  // namespace splinecast
