#include "scene/layer_planner.hpp"

#include <utility>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "formats/json/path_json.hpp"
#include "formats/path_doubts.hpp"
#include "formats/path_file.hpp"
#include "generate/sweep/tile_kit.hpp"
#include "mesh/mesh_data.hpp"
#include "options/option_table.hpp"
#include "scene/drawn_profile.hpp"
#include "scene/idle_options.hpp"

namespace splinecast {
namespace {

/// Text that is the same wherever the same source is read with the same choices from these groups.
std::string fingerprint(const Value& source, const Choices& choices, const std::vector<OptionGroup>& groups) {
    std::string text =
        source.place ? source.place->location().key : fmt::format("{}\n{}", source.file().string(), source.text);
    for (const OptionGroup& group : groups) {
        for (const Option& option : group.options) {
            if (const auto choice = std::ranges::find(choices, find_option(option.name), &Choice::option);
                choice != choices.end()) {
                text += fmt::format("\n{} {} {}", option.name, choice->values.front().text,
                                    fmt::join(choice->values.front().numbers, ","));
            }
        }
    }
    return text;
}

PathFile read_source(const Value& source, const ReadPathOptions& options, Diagnostics& diagnostics) {
    if (source.place) {
        PathDescription path = read_json_path(*source.place, options.up);
        path.file += ", " + source.place->location().key;
        return {path.file, {{path}}};
    }
    Inputs inputs(diagnostics);
    return read_path_file(source.file(), options, inputs);
}

/// Reading Z-up data turns a node's own axes too, as suits a Z-up mesh. A camera looks down its -Z in either world.
void keep_camera_axes(PathDescription& keys) {
    for (PathPoint& point : keys.points) {
        if (const std::optional<glm::dvec4> given = point.rotation) {
            const glm::dquat q = glm::dquat(given->w, given->x, given->y, given->z) * glm::angleAxis(-pi / 2, x_axis);
            point.rotation = {q.x, q.y, q.z, q.w};
        }
    }
}

/// A draped path has a road's frames, and a pipe on the path itself looks the same either way up.
bool shows_which_way_is_up(Command kind, const Settings& settings) {
    const bool is_pipe = kind == Command::extrude && lowercase(settings.profile.text).starts_with("circle:") &&
                         settings.layout.offset == Vec2(0) && settings.layout.side == Side::none;
    return !settings.terrain && !is_pipe && !ignores_up(kind, settings);
}

void check_combination(Command kind, const Settings& settings) {
    const bool is_spaced = settings.spacing > 0 || settings.layout.count > 0;
    if (kind == Command::fence && !is_spaced && settings.meshes.empty()) {
        throw OptionError("nothing says how far apart the posts are; give a panel, --spacing or --count");
    }
    if (kind == Command::place && !is_spaced && settings.at.empty()) {
        throw OptionError("nothing says where the props go; give --spacing, --count or --at");
    }
    if (kind == Command::animate && settings.meshes.size() > 1) {
        throw OptionError("an animation moves one mesh; give just one, or make a scene with a layer for each");
    }
    try {
        check_width_options(settings.layout, settings.width);
    } catch (const Error& error) {
        throw OptionError(error.what());
    }
}

}  // namespace

std::pair<PathFile, Selection> LayerPlanner::selected(const Settings& settings) {
    ReadPathOptions options = settings.path;
    options.geo_origin = options.geo_origin ? options.geo_origin : geo_origin_;
    PathFile file = read_source(settings.path_source, options, *diagnostics_);
    geo_origin_ = geo_origin_ ? geo_origin_ : file.geo_origin;
    Selection selection = select_paths(file, options, *diagnostics_);
    return {std::move(file), std::move(selection)};
}

const std::vector<Path>& LayerPlanner::paths(Command kind, const Settings& settings) {
    KnownPaths& known =
        paths_[fingerprint(settings.path_source, settings.choices, {path_reading_options(), path_shaping_options()})];
    if (known.paths.empty()) {
        auto [file, selection] = selected(settings);
        known = {{}, file.name, std::exchange(file.may_be_inverted, false)};
        known.paths = build_paths(std::move(file), selection, *diagnostics_);
    }
    if (shows_which_way_is_up(kind, settings) && std::exchange(known.may_be_inverted, false)) {
        warn_if_inverted(known.paths.front(), known.file, *diagnostics_);
    }
    return known.paths;
}

LayoutOptions LayerPlanner::layout(const Settings& settings) {
    LayoutOptions options = settings.layout;
    if (!settings.terrain) {
        return options;
    }
    const std::filesystem::path file = settings.terrain->file();
    const auto& [size, origin, project] = settings.heightmap;
    if (extension_of(file) == "png" && !(size.x > 0 && size.z > 0)) {
        throw OptionError({file.string()},
                          "a heightmap needs its size in metres; give --terrain-size X,Y,Z, with X and Z above 0");
    }
    const std::string key = fmt::format(
        "{} {}", fmt::join(std::array{size.x, size.y, size.z, origin.x, origin.y, origin.z}, ","), file.string());
    if (!terrains_.contains(key)) {
        terrains_.emplace(key, read_terrain(file, {size, origin, settings.scene.parent_path()}, *diagnostics_));
        if (extension_of(file) != "png" && (size != Vec3(0) || origin != Vec3(0))) {
            diagnostics_->guesses.push_back(
                file.string() + ": --terrain-size and --terrain-origin have no effect, since a mesh stays as it is");
        }
    }
    options.ground.terrain = terrains_.at(key);
    return options;
}

Mesh LayerPlanner::mesh(const Value& source, Command kind, const Settings& settings) {
    const Choices choices = overlaid(settings.choices, source.own);
    const std::string key = fingerprint(source, choices, {mesh_options()});
    if (!meshes_.contains(key)) {
        MeshOptions options = settle(kind, choices, Spelling::keys).mesh;
        options.project = settings.scene.parent_path();
        MeshData data = *read_mesh(source.file(), options, *diagnostics_).data();
        data.label = source.text;
        meshes_.emplace(key, Mesh(std::make_shared<const MeshData>(std::move(data))));
    }
    return meshes_.at(key);
}

Layer LayerPlanner::plan_extrusion(const Settings& settings) {
    const std::vector<Path>& along = paths(Command::extrude, settings);
    const Profile profile = settings.named_profile ? *settings.named_profile
                                                   : drawn_profile(read_source(settings.profile, {}, *diagnostics_),
                                                                   settings.cuts, *diagnostics_);
    const Paint paint =
        read_paint({settings.paint.color, settings.paint.texture, !profile.closed || !settings.caps}, *diagnostics_);
    return extrude(along, profile,
                   {layout(settings), settings.cuts, settings.width, settings.caps, settings.uv_length, paint},
                   *diagnostics_);
}

Layer LayerPlanner::plan_motion(const Settings& settings) {
    const auto check_one = [](std::size_t paths) {
        if (paths > 1) {
            throw Error(fmt::format(
                "an animation follows one path, and {} are selected; select one by its name or index", paths));
        }
    };
    AnimateOptions options = settings.motion;
    options.layout = layout(settings);
    options.mesh = settings.meshes.empty() ? std::nullopt
                                           : std::optional(mesh(settings.meshes.front(), Command::animate, settings));
    if (options.speed > 0 || options.duration > 0) {
        check_one(paths(Command::animate, settings).size());
        return ride(paths(Command::animate, settings).front(), options, *diagnostics_);
    }
    auto [file, selection] = selected(settings);
    check_one(selection.chosen.size());
    PathDescription& keys = file.paths[selection.chosen.front()].description;
    if (settings.path.up == UpAxis::z && !options.mesh) {
        keep_camera_axes(keys);
    }
    return fly(std::move(keys), selection.options, options, *diagnostics_);
}

Layer LayerPlanner::plan(Command kind, const Settings& settings) {
    check_combination(kind, settings);
    if (kind == Command::extrude || kind == Command::animate) {
        return kind == Command::extrude ? plan_extrusion(settings) : plan_motion(settings);
    }
    const std::vector<Path>& along = paths(kind, settings);
    std::vector<Mesh> meshes;
    std::ranges::transform(settings.meshes, std::back_inserter(meshes),
                           [&](const Value& source) { return mesh(source, kind, settings); });
    const auto if_any = [&](const std::optional<Value>& source) {
        return source ? std::optional(mesh(*source, kind, settings)) : std::nullopt;
    };
    if (kind == Command::sweep) {
        return sweep(along, {meshes, if_any(settings.start), if_any(settings.end)},
                     {layout(settings), settings.cuts, settings.width, settings.weld}, *diagnostics_);
    }
    if (kind == Command::fence) {
        return fence(along, {meshes, if_any(settings.post), if_any(settings.corner_post)},
                     {layout(settings), settings.spacing, settings.instancing, settings.slope}, *diagnostics_);
    }
    return place(along, meshes, {layout(settings), settings.spacing, settings.at, settings.instancing}, *diagnostics_);
}

}  // namespace splinecast
