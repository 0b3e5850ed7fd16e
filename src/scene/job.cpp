#include "scene/job.hpp"

#include <functional>

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "core/names.hpp"
#include "io/input_file.hpp"
#include "io/input_formats.hpp"
#include "io/reports.hpp"
#include "io/sample_writer.hpp"
#include "scene/option.hpp"
#include "scene/plan_layer.hpp"

namespace splinecast {
namespace {

/// A job whose inputs are read and checked, and which has written nothing yet.
struct ReadyJob {
    std::vector<Output> outputs;
    std::function<void(const Output&, OutputSet&)> write;
    std::string contents;  // For the summary. Empty: no summary.
    std::vector<Layer> layers;
};

std::vector<Output> outputs_of(const Settings& settings) {
    std::vector<Output> outputs;
    for (const std::filesystem::path& file : settings.outputs) {
        std::optional<OutputFormat> format = output_format_of(file);
        if (format && settings.format && format != settings.format && settings.outputs.size() == 1) {
            throw OptionError({file.string()}, "--format and the file's extension disagree; change one of them");
        }
        format = format ? format : settings.format;
        if (!format) {
            throw OptionError({output_name(file)}, fmt::format("no extension says what to write; give --format {}",
                                                               alternatives(names::output_formats)));
        }
        outputs.push_back({file, *format});
    }
    return outputs;
}

ReadyJob ready_model(Command command, const Settings& settings, Diagnostics& diagnostics) {
    ReadyJob job{.outputs = outputs_of(settings)};
    job.layers = {plan_layer(command, settings, diagnostics)};
    const Layer& layer = job.layers.front();
    for (const Output& output : job.outputs) {
        check_output(job.layers, output);
        if (output.holds_triangles()) {
            check_triangle_count(static_cast<double>(layer.triangles()), settings.cuts.max_triangles);
        }
    }
    job.write = [layers = job.layers](const Output& output, OutputSet& files) { write_layers(layers, output, files); };
    job.contents = fmt::format("{} along {:.1f} m, {}", counted(layer.pieces(), "piece"), layer.length(),
                               counted(layer.triangles(), "triangle"));
    return job;
}

ReadyJob ready_samples(Settings settings, Diagnostics& diagnostics) {
    if (settings.outputs.empty()) {
        settings.outputs = {standard_stream};
    }
    if (!settings.format && std::ranges::count(settings.outputs, standard_stream) == std::ssize(settings.outputs)) {
        settings.format = OutputFormat::csv;
    }
    ReadyJob job{.outputs = outputs_of(settings)};
    if (const auto model = std::ranges::find_if(job.outputs, &Output::holds_triangles); model != job.outputs.end()) {
        throw OptionError({output_name(model->file)}, "sample writes a table, not a model; use .csv or .json");
    }
    const Path path = read_path(settings.path_file, settings.path, diagnostics);
    job.contents =
        fmt::format("{} along {:.1f} m", counted(count_samples(path, settings.step), "frame"), path.length());
    job.write = [path, step = settings.step](const Output& output, OutputSet& files) {
        write_samples(path, step, output, files);
    };
    return job;
}

ReadyJob ready_info(const Settings& settings, Diagnostics& diagnostics) {
    const std::filesystem::path& file = settings.path_file;
    const bool is_mesh = settings.path.format.empty() && std::ranges::count(mesh_formats, extension_of(file)) > 0;
    const std::string text = is_mesh ? describe_mesh(read_mesh(file, settings.mesh, diagnostics), settings.as_json)
                                     : describe_path(read_path(file, settings.path, diagnostics), settings.as_json);
    return {{{standard_stream}}, [=](const Output& output, OutputSet& files) { files.open(output.file).append(text); }};
}

ReadyJob ready_job(Command command, const Settings& settings, Diagnostics& diagnostics) {
    switch (command) {
        case Command::info:
            return ready_info(settings, diagnostics);
        case Command::sample:
            return ready_samples(settings, diagnostics);
        default:
            return ready_model(command, settings, diagnostics);
    }
}

Outcome deliver(const ReadyJob& job, const Settings& settings, const Diagnostics& diagnostics) {
    const auto faults =
        static_cast<std::size_t>(std::ranges::count_if(diagnostics.warnings, [&](const Warning& warning) {
            return settings.strict && !settings.allowed.contains(warning.kind);
        }));
    OutputSet files(diagnostics.files_read);
    std::vector<std::string> names;
    for (const Output& output : job.outputs) {
        files.check(output.file);
        names.push_back(output_name(output.file));
    }
    if (settings.report) {
        files.open(*settings.report).append(report_json(job.layers, diagnostics.warnings));
    }
    if (faults > 0) {
        files.commit();
        return {fmt::format(
                    "--strict met {}, so the output was not written; mend the cause, or let it pass with --allow KIND",
                    counted(faults, "warning")),
                true};
    }
    for (const Output& output : job.outputs) {
        job.write(output, files);
    }
    files.commit();
    return {job.contents.empty() ? "" : fmt::format("wrote {}: {}", fmt::join(names, ", "), job.contents)};
}

}  // namespace

Outcome run_job(Command command, const Settings& settings, Diagnostics& diagnostics) {
    const int threads = settings.threads > 0 ? settings.threads : tbb::this_task_arena::max_concurrency();
    const tbb::global_control most_threads(tbb::global_control::max_allowed_parallelism,
                                           static_cast<std::size_t>(threads));
    return tbb::task_arena(threads).execute(
        [&] { return deliver(ready_job(command, settings, diagnostics), settings, diagnostics); });
}

}  // namespace splinecast
