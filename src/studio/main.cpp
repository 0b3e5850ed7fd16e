// The program that `splinecast studio` becomes, once it has checked its arguments.
// Usage: splinecast-studio FILE PORT open|no-open
#include <iostream>

#include <fmt/core.h>

#include "platform/program/heap.hpp"
#include "platform/program/launch.hpp"
#include "platform/program/signals.hpp"
#include "studio/server/server.hpp"

namespace splinecast::studio {
namespace {

/// An installed program has the samples under its prefix, and a build folder has a link to them.
fs::path find_samples() {
    const fs::path in_build = program_folder() / "samples";
    return fs::is_directory(in_build) ? in_build : program_folder() / SPLINECAST_SAMPLES_FROM_PROGRAM;
}

void run(const std::vector<std::string>& words) {
    if (words.size() != 3) {
        throw Error("this program is started by splinecast; run: splinecast studio [FILE]");
    }
    const fs::path file = words[0];
    const fs::path samples = find_samples();
    std::error_code error;
    fs::current_path(file.has_parent_path() ? file.parent_path() : ".", error);
    if (error) {
        throw Error({file.string()},
                    fmt::format("its folder cannot be entered ({}); make it, or check the name", error.message()));
    }
    Api api(file.filename(), samples);
    serve(api, std::stoi(words[1]), [&](const std::string& address) {
        std::cout << address << '\n' << std::flush;
        if (words[2] == "open" && !open_in_browser(address)) {
            std::cerr << "splinecast: there is no xdg-open to start a browser; open the address yourself\n";
        }
    });
}

}  // namespace
}  // namespace splinecast::studio

int main(int count, char** words) {
    splinecast::handle_signals();
    splinecast::keep_freed_buffers();
    try {
        splinecast::studio::run({words + std::min(count, 1), words + count});
    } catch (const std::exception& error) {
        std::cerr << "splinecast: error: " << error.what() << '\n';
    }
    return 1;
}
