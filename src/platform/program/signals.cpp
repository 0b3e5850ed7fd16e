#include "platform/program/signals.hpp"

#include <atomic>
#include <csignal>

namespace splinecast {
namespace {

// The handler and SignalsDeferred each write their own variable before they read the other's, so at least one of them
// sees the other.
std::atomic<int> received{0};
std::atomic<int> deferrals{0};

// Nothing registers a callback on it, so requesting a stop is only an atomic write, which a handler may do.
std::stop_source signalled;

void set_handler(int signal, void (*handler)(int)) {
    struct sigaction action {};  // Without SA_RESTART, so that a write to a full pipe returns.
    action.sa_handler = handler;
    ::sigaction(signal, &action, nullptr);
}

void on_signal(int signal) {
    if (received.exchange(signal) == 0) {
        signalled.request_stop();
    }
    end_unless_deferred();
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

std::stop_token signal_stop_token() {
    return signalled.get_token();
}

SignalsDeferred::SignalsDeferred() {
    if (deferrals++ == 0) {
        end_if_signalled();
    }
}

SignalsDeferred::~SignalsDeferred() {
    --deferrals;
}

void end_unless_deferred() {
    if (deferrals == 0) {
        end_if_signalled();
    }
}

void end_if_signalled() {
    if (const int signal = received; signal != 0) {
        set_handler(signal, SIG_DFL);
        static_cast<void>(std::raise(signal));
    }
}

}  // namespace splinecast
