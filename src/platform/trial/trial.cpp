#include "platform/trial/trial.hpp"

#include <array>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "core/job.hpp"
#include "platform/descriptor.hpp"

namespace splinecast {
namespace {

/// A file in memory that holds the bytes. Its descriptor is above those of the standard streams, which the child
/// replaces before it runs the file.
Descriptor in_memory_file(std::string_view bytes) {
    // A write past the limit on a file's size raises SIGXFSZ, which would end the caller's program.
    if (rlimit limit{}; ::getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < bytes.size()) {
        return {};
    }
    const Descriptor file(::memfd_create("splinecast-trial", MFD_CLOEXEC));
    if (::write(file.number(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
        return {};
    }
    return Descriptor(::fcntl(file.number(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

/// A child process that does not outlive this object. If none can be started, the socket is just closed.
class ChildProcess {
public:
    /// The socket becomes the child's standard input and output. What the child says on standard error is dropped.
    ChildProcess(const Descriptor& executable, std::string argument, const Descriptor& socket) {
        posix_spawn_file_actions_t streams{};
        ::posix_spawn_file_actions_init(&streams);
        ::posix_spawn_file_actions_adddup2(&streams, socket.number(), STDIN_FILENO);
        ::posix_spawn_file_actions_adddup2(&streams, STDIN_FILENO, STDOUT_FILENO);
        ::posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
        // The child is in a process group of its own, so that a Ctrl-C that the caller survives does not pass for a
        // crash.
        posix_spawnattr_t attributes{};
        ::posix_spawnattr_init(&attributes);
        ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        std::string path = fmt::format("/proc/self/fd/{}", executable.number());
        const std::array<char*, 3> words{path.data(), argument.data(), nullptr};
        if (::posix_spawn(&id_, path.c_str(), &streams, &attributes, words.data(), environ) != 0) {
            id_ = 0;
        }
        ::posix_spawnattr_destroy(&attributes);
        ::posix_spawn_file_actions_destroy(&streams);
    }
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    ~ChildProcess() {
        // Where children are reaped for us, an ended one's id may already be another process's.
        if (id_ > 0 && ::waitpid(id_, nullptr, WNOHANG) == 0) {
            ::kill(id_, SIGKILL);
            while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
            }
        }
    }

private:
    pid_t id_ = 0;
};

/// Returns once the socket is ready or closed.
void wait_for(const Descriptor& socket, short event) {
    constexpr int milliseconds_between_looks = 10;
    pollfd watched{socket.number(), event, 0};
    do {
        stop_if_cancelled();
    } while (::poll(&watched, 1, milliseconds_between_looks) <= 0);
}

/// Sends the input to the child. Gives up if the child has ended, and the replies then show how far the child got.
void send_input(const Descriptor& socket, std::string_view input) {
    while (!input.empty()) {
        wait_for(socket, POLLOUT);
        const ssize_t count = ::send(socket.number(), input.data(), input.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count < 0 && errno != EAGAIN) {
            break;
        }
        input.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
    }
    ::shutdown(socket.number(), SHUT_WR);
}

/// The child's next reply, or 0 if it has ended without one.
char receive_reply(const Descriptor& socket) {
    wait_for(socket, POLLIN);
    char reply = 0;
    return ::recv(socket.number(), &reply, 1, MSG_DONTWAIT) == 1 ? reply : char{0};
}

std::string receive_reason(const Descriptor& socket) {
    std::string reason;
    for (char letter = receive_reply(socket); letter != 0; letter = receive_reply(socket)) {
        reason += letter;
    }
    return reason;
}

}  // namespace

TrialResult run_trial(std::string_view executable, std::string argument, std::string_view input) {
    // A socket is used and not a pipe, since sending to one whose reader has died need raise no SIGPIPE.
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return {Verdict::not_started};
    }
    const Descriptor socket(ends[0]);
    const ChildProcess child(in_memory_file(executable), std::move(argument), Descriptor(ends[1]));
    send_input(socket, input);
    // The verdict is a reply, since a program that ignores SIGCHLD gets no exit status.
    if (receive_reply(socket) != trial_reply::started) {
        return {Verdict::not_started};
    }
    const char reply = receive_reply(socket);
    if (reply == trial_reply::refused) {
        return {Verdict::refused, receive_reason(socket)};
    }
    return {reply == trial_reply::passed ? Verdict::passed : Verdict::failed};
}

}  // namespace splinecast
