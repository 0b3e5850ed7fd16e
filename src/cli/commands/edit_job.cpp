// Prepares the `edit` command's job: reads a path, applies one operation, and makes the JSON to write.
#include <fmt/core.h>

#include "cli/commands/edit_operation.hpp"
#include "cli/commands/ready_job.hpp"
#include "core/job.hpp"
#include "formats/json/path_writer.hpp"
#include "formats/path_file.hpp"
#include "options/option.hpp"
#include "path/edit/baking.hpp"
#include "platform/input_file.hpp"

namespace splinecast {
namespace {

std::vector<Output> edit_outputs(const Settings& settings, bool is_own_format) {
    if (settings.outputs.empty()) {
        if (!is_own_format && settings.path_source.file() != standard_stream) {
            throw OptionError({settings.path_source.text},
                              "only splinecast's own JSON is edited in place; give -o OUT.json");
        }
        return {{settings.path_source.file(), OutputFormat::json}};
    }
    std::vector<Output> outputs;
    for (const std::filesystem::path& file : settings.outputs) {
        if (file != standard_stream && output_format_of(file) != OutputFormat::json) {
            throw OptionError({file.string()}, "edit writes JSON; give the output a name that ends in .json");
        }
        outputs.push_back({file, OutputFormat::json});
    }
    return outputs;
}

/// Throws if the edit leaves an unusable path. Adding the first point to an empty file is allowed.
void check_result(const PathDescription& path, std::size_t points_before) {
    if (points_before > 0 || path.points.size() != 1 || !path.pieces.empty()) {
        static_cast<void>(Path(path));
    }
}

}  // namespace

ReadyJob ready_edit(const Settings& settings, Sources& sources, Diagnostics& diagnostics) {
    const Edit edit = parse_edit(settings.operation, settings.path.up);
    if (settings.format.value_or(OutputFormat::json) != OutputFormat::json) {
        throw OptionError("edit writes JSON; leave --format out");
    }
    Inputs inputs(diagnostics);
    PathFile file = timed_stage("reading " + input_name(settings.path_source.file()),
                                [&] { return read_path_file(settings.path_source.file(), settings.path, inputs); });
    ReadyJob job{.outputs = edit_outputs(settings, !file.own_text.empty()), .may_replace_inputs = true};
    const Selection selection = select_paths(file, settings.path, diagnostics);
    if (selection.chosen.size() > 1) {
        throw Error({file.name},
                    fmt::format("a path file holds one path, and {} are selected; select one by its name or index",
                                selection.chosen.size()));
    }
    Draft draft(std::move(file.paths[selection.chosen.front()].description));
    const std::size_t points_before = draft.path.points.size();
    if (settings.terrain) {
        const Path draped = drape(Path(draft.path, selection.options), sources.layout(settings).ground, diagnostics);
        draft.path.frame = selection.options.frame.value_or(draft.path.frame);
        draft.notes.emplace_back("it now has the points that it takes to follow the ground, and an index counts those");
        draft = edit(with_path_baked(std::move(draft), draped));
    } else {
        draft = edit(with_options_baked(std::move(draft), selection.options));
    }
    check_result(draft.path, points_before);
    if (settings.path.up == UpAxis::z) {
        draft.notes.emplace_back("it is written with +Y up, so read the result without --path-up");
    }
    if (has_comments(file.own_text)) {
        draft.notes.emplace_back("its comments are dropped; keep notes under a key called extras");
    }
    for (const std::string& note : draft.notes) {
        diagnostics.guesses.push_back(fmt::format("{}: {}", file.name, note));
    }
    job.contents = counted(draft.path.points.size(), "point") +
                   (draft.path.pieces.empty() ? "" : " and " + counted(draft.path.pieces.size(), "piece"));
    job.write = [text = path_as_json(draft, file.own_text)](const Output& output, Sink& sink) {
        sink.open(output.file).append(text);
    };
    return job;
}

}  // namespace splinecast
