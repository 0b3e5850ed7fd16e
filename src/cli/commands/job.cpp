#include "cli/commands/job.hpp"

#include <functional>

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "cli/commands/depfile.hpp"
#include "cli/commands/ready_job.hpp"
#include "cli/commands/reports.hpp"
#include "scene/idle_options.hpp"

namespace splinecast {
namespace {

ReadyJob ready_job(Command command, const Settings& settings, Diagnostics& diagnostics) {
    note_repeated_options(command, settings.choices, diagnostics);
    if (command != Command::build && command != Command::info) {  // Those two must first see what their file holds.
        note_idle_options(command, settings, false, diagnostics);
    }
    switch (command) {
        case Command::info:
            return ready_info(settings, diagnostics);
        case Command::check:
            return ready_check(settings, diagnostics);
        case Command::edit:
            return ready_edit(settings, diagnostics);
        case Command::sample:
            return ready_samples(settings, diagnostics);
        default:
            return ready_model(command, settings, diagnostics);
    }
}

/// A job with no other file to its name, such as a check, is known by its report.
std::vector<std::filesystem::path> targets_of(const Settings& settings) {
    std::vector<std::filesystem::path> targets = settings.outputs;
    if (targets.empty() && settings.report) {
        targets.push_back(*settings.report);
    }
    std::erase(targets, standard_stream);
    return targets;
}

Outcome deliver(const ReadyJob& job, const Settings& settings, const Diagnostics& diagnostics) {
    const auto faults =
        static_cast<std::size_t>(std::ranges::count_if(diagnostics.warnings, [&](const Warning& warning) {
            return settings.strict && !settings.allowed.contains(warning.kind);
        }));
    OutputSet files(job.may_replace_inputs ? std::vector<std::filesystem::path>() : diagnostics.files_read);
    std::vector<std::string> names;
    for (const Output& output : job.outputs) {
        files.check(output.file);
        names.push_back(output_name(output.file));
    }
    if (settings.report) {
        files.open(*settings.report).append(report_json(job.layers, diagnostics.warnings));
    }
    if (!job.failure.empty()) {
        files.commit();
        return {job.failure, true};
    }
    if (faults > 0) {
        files.commit();
        return {fmt::format(
                    "--strict met {}, so the output was not written; mend the cause, or let it pass with --allow KIND",
                    counted(faults, "warning")),
                true};
    }
    if (settings.depfile) {
        files.open(*settings.depfile, Access::in_order, Role::side)
            .append(depfile_text(targets_of(settings), diagnostics.files_read));
    }
    for (const Output& output : job.outputs) {
        job.write(output, files);
    }
    files.commit();
    return {job.contents.empty() || names.empty() ? job.contents
                                                  : fmt::format("wrote {}: {}", fmt::join(names, ", "), job.contents)};
}

}  // namespace

Outcome run_job(Command command, const Settings& settings, Diagnostics& diagnostics) {
    if (settings.depfile && targets_of(settings).empty()) {
        throw OptionError("--depfile needs a file to be the rule's target; give -o FILE, or for check --report FILE");
    }
    const int threads = settings.threads > 0 ? settings.threads : tbb::this_task_arena::max_concurrency();
    const tbb::global_control most_threads(tbb::global_control::max_allowed_parallelism,
                                           static_cast<std::size_t>(threads));
    return tbb::task_arena(threads).execute(
        [&] { return deliver(ready_job(command, settings, diagnostics), settings, diagnostics); });
}

}  // namespace splinecast
