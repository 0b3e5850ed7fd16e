#include "cli/commands/ready_job.hpp"

#include <fmt/core.h>

#include "cli/commands/reports.hpp"
#include "core/names.hpp"
#include "formats/input_formats.hpp"
#include "formats/lists/sample_writer.hpp"
#include "formats/obj/path_obj.hpp"
#include "layout/laying.hpp"
#include "model/layer_plan.hpp"
#include "options/option.hpp"
#include "platform/encoding.hpp"
#include "platform/input_file.hpp"
#include "scene/idle_options.hpp"
#include "scene/layer_planner.hpp"
#include "scene/scene_file.hpp"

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

/// The layers so far. Limits are on the whole model, and are checked as it grows, since each layer takes time and
/// memory.
struct Model {
    std::vector<Layer> layers;
    std::uint64_t triangles = 0;
    std::uint64_t pieces = 0;

    void add(const Layer& layer, std::uint64_t most_triangles) {
        layers.push_back(layer);
        triangles += layer.triangles();
        pieces += layer.pieces();
        for (const InstanceSet& set : layer.plan().rigid) {
            pieces += set.part == Part::post ? set.count : 0;
        }
        check_triangle_count(static_cast<double>(triangles), most_triangles);
        check_piece_count(static_cast<double>(pieces), "tiles, instances and frames",
                          "use fewer, or split the job with --from and --to");
    }
};

/// A reader does not know which layer asked for its file.
void attribute_warnings(std::size_t first, const std::string& layer, bool is_one_of_many, Diagnostics& diagnostics) {
    for (Warning& warning : std::span(diagnostics.warnings).subspan(first)) {
        if (warning.layer.empty()) {
            warning.layer = layer;
            warning.message.insert(0, is_one_of_many ? layer + ": " : "");
        }
    }
}

Model plan_model(Command command, const Settings& settings, std::uint64_t most_triangles, Diagnostics& diagnostics) {
    LayerPlanner planner(diagnostics);
    Model model;
    if (command != Command::build) {
        model.add(planner.plan(command, settings), most_triangles);
        attribute_warnings(0, model.layers.back().name(), false, diagnostics);
        return model;
    }
    const Scene scene(settings.scene, settings.choices, diagnostics);
    note_idle_keys(scene, diagnostics);
    for (const Scene::Entry& layer : scene.layers()) {
        const std::size_t earlier = diagnostics.warnings.size();
        try {
            model.add(planner.plan(layer.kind, layer.settings), most_triangles);
        } catch (const Error& error) {
            throw Error(layer.place, error.what());
        }
        attribute_warnings(earlier, model.layers.back().name(), scene.layers().size() > 1, diagnostics);
    }
    return model;
}

std::vector<Path> on_their_ground(const std::vector<Path>& paths, const Settings& settings, Diagnostics& diagnostics) {
    return drape_all(paths, LayerPlanner(diagnostics).layout(settings).ground, diagnostics);
}

/// An OBJ file may be either.
bool names_a_mesh(const Settings& settings) {
    const std::filesystem::path file = settings.path_source.file();
    if (!settings.path.format.empty() || std::ranges::count(mesh_formats, extension_of(file)) == 0) {
        return false;
    }
    Diagnostics unused;
    return extension_of(file) != "obj" ||
           (settings.path.select.empty() && !has_only_lines(Inputs(unused).read_text(file), file.string()));
}

}  // namespace

ReadyJob ready_model(Command command, const Settings& settings, Diagnostics& diagnostics) {
    ReadyJob job{.outputs = outputs_of(settings)};
    const bool holds_triangles = std::ranges::any_of(job.outputs, &Output::holds_triangles);
    const Model model =
        plan_model(command, settings, holds_triangles ? settings.cuts.max_triangles : UINT64_MAX, diagnostics);
    job.layers = model.layers;
    for (const Output& output : job.outputs) {
        check_output(job.layers, output);
    }
    job.write = [layers = job.layers](const Output& output, Sink& sink) { write_layers(layers, output, sink); };
    const Layer& first = job.layers.front();
    job.contents =
        fmt::format("{}, {}",
                    job.layers.size() > 1
                        ? counted(job.layers.size(), "layer")
                        : fmt::format("{} along {:.1f} m",
                                      counted(first.pieces(), first.plan().motion ? "frame" : "piece"), first.length()),
                    counted(model.triangles, "triangle"));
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
    const std::vector<Path> paths =
        on_their_ground(LayerPlanner(diagnostics).paths(Command::sample, settings), settings, diagnostics);
    job.contents = counted(count_samples(paths, settings.step), "frame");
    job.write = [paths, step = settings.step](const Output& output, Sink& sink) {
        write_samples(paths, step, output, sink);
    };
    return job;
}

ReadyJob ready_check(const Settings& settings, Diagnostics& diagnostics) {
    LayerPlanner planner(diagnostics);
    const std::vector<Path>& paths = planner.paths(Command::check, settings);
    std::vector<Obstacle> obstacles;
    std::ranges::transform(settings.obstacles, std::back_inserter(obstacles),
                           [&](const std::filesystem::path& file) { return read_obstacle(file, diagnostics); });
    const std::size_t clashes = check_clearance(
        paths, obstacles, {planner.layout(settings), settings.envelope, settings.cuts.tolerance}, diagnostics);
    const std::string envelope = fmt::format("an envelope of {} by {} m", settings.envelope.x, settings.envelope.y);
    return {.contents = envelope + " is clear",
            .failure = clashes == 0 ? ""
                                    : fmt::format("{} has {}", envelope,
                                                  clashes == 1 ? "a clash" : std::to_string(clashes) + " clashes")};
}

ReadyJob ready_info(const Settings& settings, Diagnostics& diagnostics) {
    std::string text;
    const bool is_mesh = names_a_mesh(settings);
    note_idle_options(Command::info, settings, is_mesh, diagnostics);
    if (is_mesh) {
        text = describe_mesh(read_mesh(settings.path_source.file(), settings.mesh, diagnostics), settings.as_json);
    } else {
        auto [file, selection] = LayerPlanner(diagnostics).selected(settings);
        file.may_be_inverted = file.may_be_inverted && !settings.terrain;
        std::vector<std::string> names;
        std::ranges::transform(file.paths, std::back_inserter(names),
                               [](const ListedPath& path) { return path.description.name; });
        text =
            describe_paths(on_their_ground(build_paths(std::move(file), selection, diagnostics), settings, diagnostics),
                           names, selection, settings.as_json);
    }
    return {{{standard_stream}}, [=](const Output& output, Sink& sink) { sink.open(output.file).append(text); }};
}

}  // namespace splinecast
