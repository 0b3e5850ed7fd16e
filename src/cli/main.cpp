#include <new>

#include "cli/arguments.hpp"
#include "cli/messages.hpp"
#include "cli/signals.hpp"
#include "io/input_file.hpp"
#include "scene/job.hpp"
#include "scene/option_table.hpp"

namespace splinecast {
namespace {

enum class Exit { done, bad_input, bad_command_line, refused };

Exit run_request(const Request& request) {
    const Settings settings = settle(request.command, request.choices);
    Diagnostics diagnostics;
    Outcome outcome;
    try {
        outcome = run_job(request.command, settings, diagnostics);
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

Exit run(std::vector<std::string> words) {
    try {
        const std::variant<Request, std::string> asked = read_arguments(std::move(words));
        if (const auto* text = std::get_if<std::string>(&asked)) {
            OutputFile(standard_stream, Access::in_order).append(*text);
            return Exit::done;
        }
        return run_request(std::get<Request>(asked));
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

}  // namespace

}  // namespace splinecast

int main(int count, char** words) {
    splinecast::handle_signals();
    const splinecast::Exit exit = splinecast::run({words + std::min(count, 1), words + count});
    splinecast::end_if_signalled();
    return static_cast<int>(exit);
}
