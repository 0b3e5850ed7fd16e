// The splinecast program: runs one command, once or under `--watch`, and turns its outcome into an exit code.
#include <chrono>
#include <functional>
#include <new>

#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/commands/job.hpp"
#include "cli/messages.hpp"
#include "cli/progress_bar.hpp"
#include "options/option_table.hpp"
#include "platform/input_file.hpp"
#include "platform/output/output_file.hpp"
#include "platform/program/heap.hpp"
#include "platform/program/launch.hpp"
#include "platform/program/signals.hpp"
#include "platform/program/streams.hpp"
#include "platform/watcher.hpp"

namespace splinecast {
namespace {

enum class Exit { done, bad_input, bad_command_line, refused };

/// Runs the action, and turns any exception into a message and an exit code.
Exit guarded(const std::function<Exit()>& action) {
    try {
        return action();
    } catch (const OptionError& error) {
        print_error(error.what());
        return Exit::bad_command_line;
    } catch (const Cancelled&) {
        print_error("interrupted; the old files are as they were");
    } catch (const std::bad_alloc&) {
        print_error(
            "there is not enough memory for this job; use a simpler mesh or path, a smaller picture or fewer "
            "--threads");
    } catch (const std::exception& error) {
        print_error(error.what());
    }
    return Exit::bad_input;
}

/// Whether the job's output goes to a terminal, where a progress bar would be mixed into it.
bool writes_to_terminal(Command command, const Settings& settings) {
    const bool by_default = settings.outputs.empty() && (command == Command::sample || command == Command::info);
    return (by_default || std::ranges::count(settings.outputs, standard_stream) > 0) && output_is_terminal();
}

/// Runs the command with a progress bar, unless that would be mixed into its output or the stages that `--verbose`
/// prints, or `--quiet` is given.
Outcome run_with_progress(Command command, const Settings& settings, Assets& assets, Context& context) {
    ProgressBar bar(!settings.quiet && !settings.verbose && !writes_to_terminal(command, settings));
    context.stop = signal_stop_token();
    context.on_progress = [&](std::string_view step, double fraction) { bar.update(step, fraction); };
    context.on_stage_end = settings.verbose ? print_stage : nullptr;
    return run_command(command, settings, assets, context);
}

Exit run_once(Command command, const Settings& settings, Assets& assets, Context& context) {
    const Diagnostics& diagnostics = context.diagnostics;
    Outcome outcome;
    try {
        outcome = run_with_progress(command, settings, assets, context);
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

/// Runs the command again whenever an input changes. Only a signal ends the loop, or a failure that no change to a file
/// could mend.
Exit run_and_watch(Command command, const Settings& settings) {
    if (settings.path_source.file() == standard_stream || settings.scene == standard_stream) {
        throw OptionError("--watch cannot read standard input again; give a file");
    }
    Assets assets;
    for (Watcher watcher;; watcher.wait_for_change()) {
        Context context;
        watcher.start_build();
        const auto start = std::chrono::steady_clock::now();
        const Exit exit = guarded([&] { return run_once(command, settings, assets, context); });
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        end_if_signalled();
        watcher.end_build(context.diagnostics, exit == Exit::done);
        if (exit == Exit::bad_command_line || watcher.size() == 0) {
            return exit;
        }
        if (!settings.quiet) {
            print_note(fmt::format("{} in {:.3f} s; watching {}", exit == Exit::done ? "built" : "failed", time.count(),
                                   counted(watcher.size(), "file")));
        }
    }
}

/// The studio is a program of its own, since loading its HTTP library would slow the start of every other command.
[[noreturn]] void hand_over_to_studio(const Settings& settings) {
    const std::filesystem::path program = program_folder() / "splinecast-studio";
    if (!is_file(program)) {
        throw Error({program.string()},
                    "the studio is not installed; build with -DSPLINECAST_STUDIO=ON, and keep it beside splinecast");
    }
    become(program, {settings.scene.empty() ? "scene.json" : settings.scene.string(), std::to_string(settings.port),
                     settings.opens_browser ? "open" : "no-open"});
}

Exit run(std::vector<std::string> words) {
    const std::variant<Request, std::string> asked = read_arguments(std::move(words));
    if (const auto* text = std::get_if<std::string>(&asked)) {
        OutputFile(standard_stream, Access::in_order).append(*text);
        return Exit::done;
    }
    const auto& [command, choices] = std::get<Request>(asked);
    const Settings settings = settle(command, choices);
    if (command == Command::studio) {
        hand_over_to_studio(settings);
    }
    Assets assets;
    Context context;
    return settings.watch ? run_and_watch(command, settings) : run_once(command, settings, assets, context);
}

}  // namespace
}  // namespace splinecast

int main(int count, char** words) {
    splinecast::hold_closed_streams();
    splinecast::handle_signals();
    splinecast::keep_freed_buffers();
    const splinecast::Exit exit = splinecast::guarded([&] {
        return splinecast::run({words + std::min(count, 1), words + count});
    });
    splinecast::end_if_signalled();
    return static_cast<int>(exit);
}
