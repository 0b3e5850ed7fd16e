#include "cli/commands/ready_job.hpp"

#include <fmt/core.h>

#include "cli/commands/reports.hpp"
#include "core/job.hpp"
#include "core/names.hpp"
#include "formats/input_formats.hpp"
#include "formats/lists/sample_writer.hpp"
#include "formats/obj/path_obj.hpp"
#include "formats/write_model.hpp"
#include "layout/laying.hpp"
#include "options/option.hpp"
#include "platform/input_file.hpp"
#include "scene/building/build.hpp"
#include "scene/idle_options.hpp"

namespace splinecast {
namespace {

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
        outputs.push_back({file, *format, settings.picture});
    }
    return outputs;
}

Scene scene_of(Command command, const Settings& settings, Diagnostics& diagnostics) {
    if (command != Command::build) {
        return {command, settings};
    }
    return timed_stage("reading " + input_name(settings.scene), [&] {
        return Scene(Inputs(diagnostics).read_text(settings.scene), settings.scene, settings.choices);
    });
}

/// `info` reads its paths by itself, so their junctions are not among the sources.
GroundOptions ground_for_info(const std::vector<Path>& paths, Settings settings, Sources& sources,
                              Diagnostics& diagnostics) {
    const bool has_junctions = std::exchange(settings.has_junctions, false);
    GroundOptions ground = sources.layout(settings).ground;
    if (has_junctions) {
        ground.junctions = find_junctions(paths, {settings.path.snap, settings.corner_radius}, ground, diagnostics);
    }
    return ground;
}

std::string contents_of(const Model& model) {
    std::string triangles = counted(model.triangle_count(), "triangle");
    const Layer& first = model.layers.front();
    if (model.layers.size() > 1) {
        return fmt::format("{}, {}", counted(model.layers.size(), "layer"), triangles);
    }
    if (first.plan().is_ground) {
        return triangles;
    }
    return fmt::format("{} along {:.1f} m, {}", counted(first.pieces(), first.plan().motion ? "frame" : "piece"),
                       first.length(), triangles);
}

/// Whether the input of `info` is a mesh. An OBJ file may be a mesh or a path, so its text is looked at.
bool names_a_mesh(const Settings& settings) {
    const std::filesystem::path file = settings.path_source.file();
    if (!settings.path.format.empty() || std::ranges::count(mesh_formats, extension_of(file)) == 0) {
        return false;
    }
    Diagnostics unused;
    return extension_of(file) != "obj" ||
           (settings.path.select.empty() && !has_only_lines(Inputs(unused).read(file), file.string()));
}

}  // namespace

ReadyJob ready_model(Command command, const Settings& settings, Assets& assets, Context& context) {
    ReadyJob job{.outputs = outputs_of(settings)};
    const bool holds_triangles = std::ranges::any_of(job.outputs, &Output::holds_triangles);
    const Model model = build(scene_of(command, settings, context.diagnostics), assets, context,
                              holds_triangles ? settings.cuts.max_triangles : UINT64_MAX);
    job.model = model;
    for (const Output& output : job.outputs) {
        check_output(model, output);
    }
    job.write = [model, &context](const Output& output, Sink& sink) { write(model, output, sink, context); };
    job.contents = contents_of(model);
    return job;
}

ReadyJob ready_samples(Settings settings, Sources& sources, Diagnostics& diagnostics) {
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
    const std::vector<Path>& given = sources.paths(Command::sample, settings);
    const std::vector<Path> paths = drape_all(given, sources.layout(settings).ground, diagnostics);
    job.contents = counted(count_samples(paths, settings.step), "frame");
    const std::optional<Terrain> terrain = sources.layout(settings).ground.terrain;
    const SampleOptions options{settings.step, settings.motion.measures, terrain ? terrain->ground() : nullptr};
    job.write = [paths, options](const Output& output, Sink& sink) {
        timed_stage("writing " + output_name(output.file), [&] { write_samples(paths, options, output, sink); });
    };
    return job;
}

ReadyJob ready_check(const Settings& settings, Sources& sources, Diagnostics& diagnostics) {
    const std::vector<Path>& paths = sources.paths(Command::check, settings);
    std::vector<Obstacle> obstacles;
    std::ranges::transform(settings.obstacles, std::back_inserter(obstacles), [&](const std::filesystem::path& file) {
        return timed_stage("reading " + file.string(), [&] { return read_obstacle(file, diagnostics); });
    });
    const ClearanceOptions options{sources.layout(settings), settings.envelope, settings.cuts.tolerance,
                                   settings.against_terrain};
    if (settings.terrain && !settings.against_terrain) {
        diagnostics.guesses.emplace_back("the ground itself was not checked; add --against-terrain");
    }
    const std::size_t clashes =
        timed_stage("checking clearance", [&] { return check_clearance(paths, obstacles, options, diagnostics); });
    const std::string envelope = fmt::format("an envelope of {} by {} m", settings.envelope.x, settings.envelope.y);
    return {.contents = envelope + " is clear",
            .model = {.carved_grounds = sources.carved_grounds(), .networks = sources.networks()},
            .failure = clashes == 0 ? ""
                                    : fmt::format("{} has {}", envelope,
                                                  clashes == 1 ? "a clash" : std::to_string(clashes) + " clashes")};
}

ReadyJob ready_info(const Settings& settings, Sources& sources, Diagnostics& diagnostics) {
    std::string text;
    const bool is_mesh = names_a_mesh(settings);
    note_idle_options(Command::info, settings, is_mesh, diagnostics);
    if (is_mesh) {
        text = describe_mesh(sources.mesh(settings.path_source, Command::info, settings), settings.as_json);
    } else {
        Inputs inputs(diagnostics);
        auto [file, selection] = timed_stage("reading " + input_name(settings.path_source.file()),
                                             [&] { return sources.read_and_select(settings, inputs); });
        file.may_be_inverted = file.may_be_inverted && !gets_new_heights(settings);
        sources.share_origin(file.geo_origin);
        PathListing listing(file, selection);
        const std::vector<Path> paths = build_paths(std::move(file), selection, diagnostics);
        text = describe_paths(drape_all(paths, ground_for_info(paths, settings, sources, diagnostics), diagnostics),
                              std::move(listing), settings.as_json);
    }
    return {{{standard_stream}}, [=](const Output& output, Sink& sink) { sink.open(output.file).append(text); }};
}

}  // namespace splinecast
