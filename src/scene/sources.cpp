#include "scene/sources.hpp"

#include <future>

#include <fmt/format.h>

#include "core/job.hpp"
#include "core/parallel.hpp"
#include "formats/arrays/array_reader.hpp"
#include "formats/common/json_document.hpp"
#include "formats/path_doubts.hpp"
#include "formats/read_mesh.hpp"
#include "formats/read_paint.hpp"
#include "mesh/processing/prepare.hpp"
#include "options/option_table.hpp"
#include "platform/input_file.hpp"
#include "scene/drawn_profile.hpp"
#include "scene/idle_options.hpp"
#include "scene/written_paths.hpp"

namespace splinecast {
namespace {

/// Whether an upside-down frame would show in the layer. It would not on a draped or graded path, which has `road`
/// frames, or for a pipe on the path itself, which looks the same either way up.
bool shows_which_way_is_up(Command kind, const Settings& settings) {
    const bool is_pipe = kind == Command::extrude && lowercase(settings.profile.text).starts_with("circle:") &&
                         settings.layout.offset == Vec2(0) && settings.layout.rules.offsets.empty() &&
                         settings.layout.side == Side::none;
    return !gets_new_heights(settings) && !is_pipe && kind != Command::scatter && !ignores_up(kind, settings);
}

}  // namespace

std::string fingerprint(const Choices& choices, const std::function<bool(const Option&)>& filter) {
    std::vector<std::string> parts;
    for (const Choice& choice : choices) {
        if (filter(*choice.option)) {
            std::string& part = parts.emplace_back(choice.option->name);
            for (const Value& value : choice.values) {
                part += fmt::format(" {}:{} {}", value.text.size(), value.text, fmt::join(value.numbers, ","));
            }
        }
    }
    std::ranges::sort(parts);
    return fmt::format("\n{}", fmt::join(parts, "\n"));
}

std::string Sources::name_of_source(const Value& source) {
    return source.place ? source.place->location().key : input_name(source.text);
}

/// A file's contents are not in its key: the assets check those themselves.
std::string Sources::key_of_source(const Value& source) const {
    if (source.place) {
        const Location place = source.place->location();
        return fmt::format("written\n{}\n{}\n{}", place.file, place.key,
                           Digest().add(source.place->value().dump()).value());
    }
    if (const GivenData* data = scene_->given(source)) {
        return fmt::format("given\n{}\n{}", source.text, data->digest().value());
    }
    return fmt::format("file\n{}\n{}", source.file().string(), source.text);
}

std::string Sources::key_of_paths(const Settings& settings) const {
    return key_of_source(settings.path_source) + (settings.path.geo_origin && has_map(settings) ? "\non a map" : "") +
           fingerprint(settings.choices, is_in({path_reading_options(), path_shaping_options(), joining_options()}));
}

std::string Sources::key_of_origin() const {
    return geo_origin_ ? fmt::format("\n{},{}", geo_origin_->x, geo_origin_->y) : "";
}

PathFile Sources::read_path_source(const Value& source, const ReadPathOptions& options, Inputs& inputs) const {
    if (source.place) {
        return read_written_paths(*source.place, options.up);
    }
    const GivenData* data = scene_->given(source);
    if (data == nullptr) {
        return read_path_file(source.file(), options, inputs);
    }
    if (options.up != UpAxis::y) {
        throw Error({source.text}, "a path that is given as data has +Y up; turn its points, and leave path_up out");
    }
    return {source.text, {{data->path()}}};
}

SelectedPaths Sources::read_and_select(const Settings& settings, Inputs& inputs) const {
    ReadPathOptions options = settings.path;
    options.geo_origin = options.geo_origin ? options.geo_origin : geo_origin_;
    if (const auto& place = settings.path_source.place; place && is_path_list(*place) && options.select.empty()) {
        options.select = "all";
    }
    PathFile file = read_path_source(settings.path_source, options, inputs);
    if (settings.path.geo_origin && !file.is_geographic && may_be_geographic(settings) && !has_map(settings)) {
        inputs.diagnostics().guesses.emplace_back("--geo-origin has no effect, since the path is not geographic");
    }
    Selection selection = select_paths(file, options, inputs.diagnostics());
    return {std::move(file), std::move(selection)};
}

SelectedPaths Sources::selected(const Settings& settings) {
    SelectedPaths read = use(fetch(name_of_source(settings.path_source), key_of_paths(settings) + key_of_origin(),
                                   [&](Inputs& inputs) { return read_and_select(settings, inputs); }));
    share_origin(read.file.geo_origin);
    return read;
}

const std::vector<Path>& Sources::selected_paths(Command kind, const Settings& settings) {
    const std::string key = key_of_paths(settings);
    Asset<BuiltPaths>& known = paths_[key];
    if (!known.value) {
        known = fetch(name_of_source(settings.path_source), key + key_of_origin(), [&](Inputs& inputs) {
            auto [file, selection] = read_and_select(settings, inputs);
            BuiltPaths built{{}, file.name, file.geo_origin, std::exchange(file.may_be_inverted, false)};
            built.paths = build_paths(std::move(file), selection, inputs.diagnostics());
            return built;
        });
    }
    const BuiltPaths& built = use(known);
    share_origin(built.geo_origin);
    if (built.may_be_inverted && shows_which_way_is_up(kind, settings) &&
        checked_for_inversion_.insert(known.id).second) {
        warn_if_inverted(built.paths.front(), built.file, *diagnostics_);
    }
    return built.paths;
}

Mesh Sources::mesh(const Value& source, Command kind, const Settings& settings) {
    const Choices choices = overlaid(settings.choices, source.own);
    const std::string key = key_of_source(source) + fingerprint(choices, is_in({mesh_options()})) + '\n' +
                            settings.scene.parent_path().string();
    Asset<Mesh>& known = meshes_[key];
    if (!known.value) {
        known = fetch(name_of_source(source), key, [&](Inputs& inputs) {
            MeshOptions options = settle(kind, choices, Spelling::keys).mesh;
            options.project = settings.scene.parent_path();
            const GivenData* data = scene_->given(source);
            MeshData mesh = data != nullptr ? prepare_mesh(read_arrays(data->mesh()), options, source.text)
                                            : load_mesh(source.file(), options, inputs);
            mesh.label = source.text;
            return Mesh(std::make_shared<const MeshData>(std::move(mesh)));
        });
    }
    return use(known);
}

std::vector<Mesh> Sources::meshes(Command kind, const Settings& settings) {
    std::vector<Mesh> read;
    std::ranges::transform(settings.meshes, std::back_inserter(read),
                           [&](const Value& source) { return mesh(source, kind, settings); });
    return read;
}

PathsAndMeshes Sources::paths_and_meshes(Command kind, const Settings& settings) {
    // A pipe may never end, or may bring the paths first, so it waits its turn.
    const auto is_plain_file = [&](const Value& source) {
        return scene_->files().has_file(source.file()) && source.file() != standard_stream;
    };
    if (!std::ranges::all_of(settings.meshes, is_plain_file)) {
        return {paths(kind, settings), meshes(kind, settings)};
    }
    Diagnostics mesh_diagnostics;
    Sources mesh_sources(*scene_, *assets_, mesh_diagnostics);
    mesh_sources.meshes_ = meshes_;
    std::packaged_task read_meshes([&] { return mesh_sources.meshes(kind, settings); });
    std::vector<Path> read_paths;
    parallel_in_order(2, [&](std::size_t task, std::size_t /*worker*/) {
        if (task == 0) {
            read_paths = paths(kind, settings);
        } else {
            read_meshes();
        }
    });
    append_diagnostics(mesh_diagnostics, *diagnostics_);
    meshes_ = std::move(mesh_sources.meshes_);
    used_.insert(used_.end(), mesh_sources.used_.begin(), mesh_sources.used_.end());
    return {std::move(read_paths), read_meshes.get_future().get()};  // A fault in a mesh is thrown only here.
}

Profile Sources::profile(const Settings& settings) {
    if (settings.named_profile) {
        return *settings.named_profile;
    }
    const std::string key = key_of_source(settings.profile) + fingerprint(settings.choices, is_in({bending_options()}));
    return use(fetch(name_of_source(settings.profile), key, [&](Inputs& inputs) {
        return drawn_profile(read_path_source(settings.profile, {}, inputs), settings.cuts, inputs.diagnostics());
    }));
}

Paint Sources::paint(const PaintOptions& options) {
    const auto& [color, texture, double_sided] = options;
    const std::string key = fmt::format("{},{},{} {} {}", color.r, color.g, color.b, double_sided, texture.string());
    return use(assets_->fetch(key, scene_->files(), *diagnostics_,
                              [&](Inputs& inputs) { return load_paint(options, inputs); }));
}

}  // namespace splinecast
