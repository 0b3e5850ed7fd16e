#include <chrono>
#include <functional>
#include <new>

#include <fcntl.h>
#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/commands/job.hpp"
#include "cli/messages.hpp"
#include "cli/progress_bar.hpp"
#include "cli/signals.hpp"
#include "options/option_table.hpp"
#include "platform/input_file.hpp"
#include "platform/watcher.hpp"

namespace splinecast {
namespace {

enum class Exit { done, bad_input, bad_command_line, refused };

/// A stream that the caller has closed would give its number to the next file that is opened, and its text with it.
/// Each is taken by a descriptor that is open the wrong way, so that using it still fails.
void hold_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) {
            ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

/// Prints what the action throws.
Exit guarded(const std::function<Exit()>& action) {
    try {
        return action();
    } catch (const OptionError& error) {
        print_error(error.what());
        return Exit::bad_command_line;
    } catch (const Interrupted&) {
        print_error("interrupted; the old files are as they were");
    } catch (const std::bad_alloc&) {
        print_error("there is not enough memory for this job; use a simpler mesh or path, or fewer --threads");
    } catch (const std::exception& error) {
        print_error(error.what());
    }
    return Exit::bad_input;
}

/// A bar would then be mixed into the output.
bool writes_to_terminal(Command command, const Settings& settings) {
    const bool by_default = settings.outputs.empty() && (command == Command::sample || command == Command::info);
    return (by_default || std::ranges::count(settings.outputs, standard_stream) > 0) && ::isatty(STDOUT_FILENO) != 0;
}

Exit run_once(Command command, const Settings& settings, Diagnostics& diagnostics) {
    Outcome outcome;
    try {
        const ProgressBar bar(!settings.quiet && !writes_to_terminal(command, settings));
        outcome = run_job(command, settings, diagnostics);
    } catch (const Error&) {
        print_diagnostics(diagnostics, settings.quiet);  // A wrong guess may be the cause.
        throw;
    }
    print_diagnostics(diagnostics, settings.quiet);
    if (outcome.refused) {
        print_error(outcome.summary);
        return Exit::refused;
    }
    if (!settings.quiet && !outcome.summary.empty()) {
        print_note(outcome.summary);
    }
    return Exit::done;
}

/// Only a signal ends it, or a command line that no change to a file could mend.
Exit run_and_watch(Command command, const Settings& settings) {
    if (settings.path_source.file() == standard_stream || settings.scene == standard_stream) {
        throw OptionError("--watch cannot read standard input again; give a file");
    }
    for (Watcher watcher;; watcher.wait_for_change()) {
        Diagnostics diagnostics;
        watcher.start_build();
        const auto start = std::chrono::steady_clock::now();
        const Exit exit = guarded([&] { return run_once(command, settings, diagnostics); });
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        end_if_signalled();
        watcher.end_build(diagnostics, exit == Exit::done);
        if (exit == Exit::bad_command_line || watcher.size() == 0) {
            return exit;
        }
        if (!settings.quiet) {
            print_note(fmt::format("{} in {:.3f} s; watching {}", exit == Exit::done ? "built" : "failed", time.count(),
                                   counted(watcher.size(), "file")));
        }
    }
}

Exit run(std::vector<std::string> words) {
    const std::variant<Request, std::string> asked = read_arguments(std::move(words));
    if (const auto* text = std::get_if<std::string>(&asked)) {
        OutputFile(standard_stream, Access::in_order).append(*text);
        return Exit::done;
    }
    const auto& [command, choices] = std::get<Request>(asked);
    const Settings settings = settle(command, choices);
    Diagnostics diagnostics;
    return settings.watch ? run_and_watch(command, settings) : run_once(command, settings, diagnostics);
}

}  // namespace
}  // namespace splinecast

int main(int count, char** words) {
    splinecast::hold_closed_streams();
    splinecast::handle_signals();
    const splinecast::Exit exit = splinecast::guarded([&] {
        return splinecast::run({words + std::min(count, 1), words + count});
    });
    splinecast::end_if_signalled();
    return static_cast<int>(exit);
}
