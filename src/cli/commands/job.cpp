#include "cli/commands/job.hpp"

#include <functional>

#include <fmt/format.h>
#include <tbb/global_control.h>

#include "cli/commands/depfile.hpp"
#include "cli/commands/ready_job.hpp"
#include "cli/commands/reports.hpp"
#include "core/job.hpp"
#include "core/parallel.hpp"
#include "formats/elevation/heightmap_writer.hpp"
#include "platform/output/file_sink.hpp"
#include "platform/output/memory_sink.hpp"
#include "platform/output/output_name.hpp"
#include "platform/program/signals.hpp"
#include "platform/program/thread_budget.hpp"
#include "scene/idle_options.hpp"

namespace splinecast {
namespace {

ReadyJob ready_job(Command command, const Settings& settings, Assets& assets, Context& context) {
    Diagnostics& diagnostics = context.diagnostics;
    note_repeated_options(command, settings.choices, diagnostics);
    if (command != Command::build && command != Command::info) {  // Those two must first see what their file holds.
        note_idle_options(command, settings, false, diagnostics);
    }
    if (command == Command::build || generators.has(command)) {
        return ready_model(command, settings, assets, context);
    }
    const Scene scene(command, settings);
    Sources sources(scene, assets, diagnostics);
    switch (command) {
        case Command::info:
            return ready_info(settings, sources, diagnostics);
        case Command::check:
            return ready_check(settings, sources, diagnostics);
        case Command::edit:
            return ready_edit(settings, sources, diagnostics);
        default:
            return ready_samples(settings, sources, diagnostics);
    }
}

/// The depfile's targets: the output files, or the report for a job that has no outputs, such as a check.
std::vector<std::filesystem::path> targets_of(const Settings& settings,
                                              const std::vector<HeightmapOutput>& heightmaps = {}) {
    std::vector<std::filesystem::path> targets = settings.outputs;
    std::ranges::transform(heightmaps, std::back_inserter(targets), &HeightmapOutput::file);
    if (targets.empty() && settings.report) {
        targets.push_back(*settings.report);
    }
    std::erase_if(targets, [](const std::filesystem::path& file) { return descriptor_named(file).has_value(); });
    return targets;
}

Outcome deliver(const ReadyJob& job, const Settings& settings, Diagnostics& diagnostics) {
    const SignalsDeferred deferred;
    FileSink sink(job.may_replace_inputs ? std::vector<std::filesystem::path>() : diagnostics.files_read);
    std::vector<std::string> names;
    for (const Output& output : job.outputs) {
        sink.check(output.file);
        names.push_back(output_name(output.file));
    }
    // A heightmap may bring a warning, so it is made before they are counted, and kept back if they stop the job.
    MemorySink heightmaps;
    for (const HeightmapOutput& heightmap : job.model.heightmaps) {
        sink.check(heightmap.file);
        write_heightmap(heightmap, heightmaps, diagnostics);
        names.push_back(heightmap.file.string());
    }
    heightmaps.commit();
    const auto faults =
        static_cast<std::size_t>(std::ranges::count_if(diagnostics.warnings, [&](const Warning& warning) {
            return settings.strict && !settings.allowed.contains(warning.kind);
        }));
    if (settings.report) {
        sink.open(*settings.report).append(report_json(job.model, diagnostics.warnings));
    }
    if (!job.failure.empty()) {
        sink.commit();
        return {job.failure, true};
    }
    if (faults > 0) {
        sink.commit();
        return {fmt::format(
                    "--strict met {}, so the output was not written; mend the cause, or let it pass with --allow KIND",
                    counted(faults, "warning")),
                true};
    }
    if (settings.depfile) {
        sink.open(*settings.depfile, Access::in_order, Role::side)
            .append(depfile_text(targets_of(settings, job.model.heightmaps), diagnostics.files_read));
    }
    for (const Output& output : job.outputs) {
        job.write(output, sink);
    }
    for (const auto& [file, bytes] : heightmaps.files()) {
        sink.open(file).append(bytes);
    }
    sink.commit();
    return {job.contents.empty() || names.empty() ? job.contents
                                                  : fmt::format("wrote {}: {}", fmt::join(names, ", "), job.contents)};
}

}  // namespace

Outcome run_command(Command command, const Settings& settings, Assets& assets, Context& context) {
    if (settings.depfile && targets_of(settings).empty()) {
        throw OptionError("--depfile needs a file to be the rule's target; give -o FILE, or for check --report FILE");
    }
    const std::size_t wanted = settings.threads > 0 ? static_cast<std::size_t>(settings.threads) : thread_count();
    const std::size_t threads = affordable_threads(wanted);
    if (threads < wanted && settings.threads > 0) {
        context.diagnostics.guesses.push_back(fmt::format(
            "--threads {} is more than the limits on memory and processes allow, so the job uses {}", wanted, threads));
    }
    // oneTBB would otherwise keep to one thread a core, however many are asked for.
    const tbb::global_control most_threads(tbb::global_control::max_allowed_parallelism, threads);
    context.threads = settings.threads > 0 || threads < wanted ? static_cast<int>(threads) : 0;
    return run_job(
        context, [&] { return deliver(ready_job(command, settings, assets, context), settings, context.diagnostics); });
}

}  // namespace splinecast
