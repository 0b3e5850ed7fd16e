#include "platform/program/launch.hpp"

#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/descriptor.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

std::vector<char*> argument_vector(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

std::filesystem::path program_folder() {
    return std::filesystem::canonical("/proc/self/exe").parent_path();
}

void become(const std::filesystem::path& program, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program.string());
    ::execv(program.c_str(), argument_vector(arguments).data());
    throw Error({program.string()}, fmt::format("cannot be run ({}); install splinecast again", last_failure()));
}

bool open_in_browser(const std::string& address) {
    std::vector<std::string> words{"xdg-open", address};
    // The browser may outlive us. It must hold neither our output, which is one line, nor our listening socket.
    posix_spawn_file_actions_t actions{};
    ::posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    ::posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    // In a session of its own, the browser does not get the Ctrl-C that ends us.
    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t child = 0;
    const int failure =
        ::posix_spawnp(&child, words.front().c_str(), &actions, &attributes, argument_vector(words).data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (failure == 0) {
        std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
    }
    return failure == 0;
}

}  // namespace splinecast
