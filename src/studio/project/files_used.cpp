#include "studio/project/files_used.hpp"

#include "formats/common/json_document.hpp"
#include "options/option_table.hpp"
#include "scene/building/layer_planner.hpp"

namespace splinecast::studio {
namespace {

using Files = std::set<std::filesystem::path>;

void add_names(const Json& value, Files& files) {
    if (value.is_string()) {
        files.insert(value.get<std::string>());
    } else if (value.is_object()) {
        add_names(member_or_null(value, "file"), files);
    } else if (value.is_array()) {
        for (const Json& item : value) {
            add_names(item, files);
        }
    }
}

void add_files_in_keys(const Json& layer, Files& files) {
    using enum ValueType::Kind;
    for (const Option* option : scene_options(Command::build)) {
        if (const ValueType::Kind kind = option->type.kind;
            (kind == file || kind == mesh || kind == path) && !option->type.is_output) {
            add_names(member_or_null(layer, key_of(*option)), files);
        }
    }
}

/// Reads the sources of one layer, in a scene of its own so that a mistake in another does not hide them. Nothing is
/// planned.
void add_files_read(Json scene, const Json& layer, const std::string& name, const FileView& view, Assets& assets,
                    Files& files) {
    Diagnostics diagnostics;
    try {
        scene["layers"] = Json::array({layer});
        Scene alone(scene.dump(), name);
        alone.read_through(view);
        Sources sources(alone, assets, diagnostics);
        static_cast<void>(generator_for(alone.layers().front().kind, alone.layers().front().settings, sources));
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a build meets the same fault, and reports it.
    }
    files.insert(diagnostics.files_read.begin(), diagnostics.files_read.end());
}

}  // namespace

Files files_used(const std::string& scene_name, const std::string& scene_text, const FileView& view, Assets& assets) {
    const Json scene = parse_json(scene_text, scene_name);
    Files files;
    add_files_in_keys(scene, files);
    for (const Json& layer : member_or_null(scene, "layers")) {
        add_files_in_keys(layer, files);
        add_files_read(scene, layer, scene_name, view, assets, files);
    }
    return files;
}

}  // namespace splinecast::studio
