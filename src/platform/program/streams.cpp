#include "platform/program/streams.hpp"

#include <cstdlib>
#include <string_view>

#include <fcntl.h>
#include <unistd.h>

namespace splinecast {

void hold_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) {
            ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

bool output_is_terminal() {
    return ::isatty(STDOUT_FILENO) != 0;
}

bool errors_can_redraw() {
    const char* terminal = std::getenv("TERM");
    return ::isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace splinecast
