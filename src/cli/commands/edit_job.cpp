// Prepares the `edit` command's job: reads a path, applies one operation, and makes the text to write.
#include <map>

#include <fmt/core.h>

#include "cli/commands/edit_operation.hpp"
#include "cli/commands/ready_job.hpp"
#include "core/job.hpp"
#include "core/names.hpp"
#include "formats/json/path_writer.hpp"
#include "formats/path_file.hpp"
#include "options/option.hpp"
#include "path/edit/baking.hpp"
#include "platform/input_file.hpp"
#include "platform/output/file_sink.hpp"
#include "platform/output/output_name.hpp"
#include "scene/idle_options.hpp"

namespace splinecast {
namespace {

PathOutput edit_format(const std::filesystem::path& file, const Settings& settings) {
    const auto* named = std::ranges::find(names::path_outputs, extension_of(file));
    if (named != names::path_outputs.end()) {
        const auto format = static_cast<PathOutput>(named - names::path_outputs.begin());
        if (settings.path_output.value_or(format) != format && settings.outputs.size() == 1) {
            throw OptionError({file.string()}, "--format and the file's extension disagree; change one of them");
        }
        return format;
    }
    if (!settings.path_output && can_have_side_files(file)) {
        throw OptionError({file.string()}, fmt::format("edit writes {}; give the output one of those extensions",
                                                       alternatives(names::path_outputs)));
    }
    return settings.path_output.value_or(PathOutput::json);
}

std::map<std::filesystem::path, PathOutput> edit_formats(const Settings& settings, bool is_own_format) {
    const std::filesystem::path source = settings.path_source.file();
    if (settings.outputs.empty()) {
        const PathOutput format = settings.path_output.value_or(PathOutput::json);
        if (source != standard_stream && (!is_own_format || format != PathOutput::json)) {
            throw OptionError({settings.path_source.text},
                              "only splinecast's own JSON is edited in place; give -o OUT.json");
        }
        return {{source, format}};
    }
    std::map<std::filesystem::path, PathOutput> formats;
    for (const std::filesystem::path& file : settings.outputs) {
        formats[file] = edit_format(file, settings);
    }
    return formats;
}

/// Throws if the edit leaves an unusable path. Adding the first point to an empty file is allowed.
void check_result(const PathDescription& path, std::size_t points_before) {
    if (points_before > 0 || path.points.size() != 1 || !path.pieces.empty()) {
        static_cast<void>(Path(path));
    }
}

/// Only our own format keeps all that a file held, so only that may replace the input.
ReadyJob job_to_write(const Draft& draft, const std::map<std::filesystem::path, PathOutput>& formats,
                      const std::string& own_text, const Settings& settings, Diagnostics& diagnostics) {
    ReadyJob job{.contents = counted(draft.path.points.size(), "point") +
                             (draft.path.pieces.empty() ? "" : " and " + counted(draft.path.pieces.size(), "piece")),
                 .may_replace_inputs = true};
    std::map<std::filesystem::path, std::string> texts;
    for (const auto& [file, format] : formats) {
        PathText written = path_as_text(draft, format, own_text, settings.path.path, settings.cuts.tolerance);
        for (const std::string& note : written.notes) {
            diagnostics.guesses.push_back(fmt::format("{}: {}", output_name(file), note));
        }
        texts[file] = std::move(written.text);
        if (format != PathOutput::json) {
            FileSink(diagnostics.files_read).check(file);
            job.contents = fmt::format("a path of {:.1f} m", Path(draft.path).length());
        }
    }
    for (const std::filesystem::path& file :
         settings.outputs.empty() ? std::vector{formats.begin()->first} : settings.outputs) {
        job.outputs.push_back({file, OutputFormat::json});
    }
    job.write = [texts = std::move(texts)](const Output& output, Sink& sink) {
        sink.open(output.file).append(texts.at(output.file));
    };
    return job;
}

}  // namespace

ReadyJob ready_edit(const Settings& settings, Sources& sources, Diagnostics& diagnostics) {
    const Edit edit = parse_edit(settings.operation, settings.path.up);
    Inputs inputs(diagnostics);
    PathFile file = timed_stage("reading " + input_name(settings.path_source.file()),
                                [&] { return read_path_file(settings.path_source.file(), settings.path, inputs); });
    const std::map<std::filesystem::path, PathOutput> formats = edit_formats(settings, !file.own_text.empty());
    const Selection selection = select_paths(file, settings.path, diagnostics);
    if (selection.chosen.size() > 1) {
        throw Error({file.name},
                    fmt::format("a path file holds one path, and {} are selected; select one by its name or index",
                                selection.chosen.size()));
    }
    Draft draft(description_to_edit(std::move(file.paths[selection.chosen.front()]), file.name, diagnostics));
    const std::size_t points_before = draft.path.points.size();
    if (gets_new_heights(settings) || settings.layout.ground.headroom > 0) {
        sources.share_origin(file.geo_origin);
        const Path draped = drape(Path(draft.path, selection.options), sources.layout(settings).ground, diagnostics);
        draft.path.frame = selection.options.frame.value_or(draft.path.frame);
        draft.notes.emplace_back(
            fmt::format("it now has the points that it takes to follow {}, and an index counts those",
                        settings.terrain ? "the ground" : "its profile"));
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
    return job_to_write(draft, formats, file.own_text, settings, diagnostics);
}

}  // namespace splinecast
