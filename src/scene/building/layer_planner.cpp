#include "scene/building/layer_planner.hpp"

#include <stdexcept>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "generate/land/land.hpp"
#include "generate/scatter/plot.hpp"
#include "generate/sweep/tile_kit.hpp"
#include "model/detail/detail_levels.hpp"
#include "options/option_table.hpp"

namespace splinecast {
namespace {

/// Reading Z-up data turns a node's own axes too, as suits a Z-up mesh. A camera looks down its -Z in either world.
void keep_camera_axes(PathDescription& keys) {
    for (PathPoint& point : keys.points) {
        if (const std::optional<glm::dvec4> given = point.rotation) {
            const glm::dquat q = glm::dquat(given->w, given->x, given->y, given->z) * glm::angleAxis(-pi / 2, x_axis);
            point.rotation = {q.x, q.y, q.z, q.w};
        }
    }
}

void check_combination(Command kind, const Settings& settings) {
    const bool is_spaced = settings.spacing > 0 || settings.layout.count > 0;
    if (kind == Command::fence && !is_spaced && settings.meshes.empty() && !settings.posts_at_points) {
        throw OptionError(
            "nothing says how far apart the posts are; give a panel, --spacing, --count or --posts-at-points");
    }
    if (kind == Command::scatter && !settings.band && !settings.inside) {
        throw OptionError("nothing says where the props go; give --band NEAR,FAR or --inside");
    }
    if (is_chosen(settings.choices, "speed") && settings.motion.speed == 0 && !settings.motion.gravity) {
        throw OptionError("at a --speed of 0 nothing moves; give one above 0, or add --gravity");
    }
    if (kind == Command::place && !is_spaced && settings.at.empty()) {
        throw OptionError("nothing says where the props go; give --spacing, --count or --at");
    }
    if (kind == Command::animate && settings.meshes.size() > 1) {
        throw OptionError("an animation moves one mesh; give just one, or make a scene with a layer for each");
    }
    try {
        check_width_options(settings.layout, settings.width);
        check_detail_options(settings.layout.engine);
    } catch (const Error& error) {
        throw OptionError(error.what());
    }
}

/// A sweep or an extrusion, which is given the other layers at its junctions when it is planned.
using Bender = std::function<Layer(const std::vector<Layer>&, Diagnostics&)>;

WidthOptions width_options(const Settings& settings, bool is_double_sided, Sources& sources) {
    WidthOptions width = settings.width;
    if (settings.has_junctions && (settings.junction_color || !settings.junction_texture.empty())) {
        width.junction_paint =
            sources.paint({settings.junction_color.value_or(Vec3(1)), settings.junction_texture, is_double_sided});
        width.junction_uv_length = settings.uv_length.value_or(0);
    }
    return width;
}

template <typename Generate, typename Shape, typename Options>
Bender bender_of(Generate generate, const std::vector<Path>& paths, const Shape& shape, const Options& options) {
    return [=](const std::vector<Layer>& others, Diagnostics& diagnostics) {
        Options own = options;
        own.width.other_roads = others;
        return generate(paths, shape, own, diagnostics);
    };
}

Bender extrusion_bender(const Settings& settings, Sources& sources) {
    const std::vector<Path> paths = sources.paths(Command::extrude, settings);
    const Profile profile = sources.profile(settings);
    const bool is_open = !profile.closed || !settings.caps;
    const Paint paint = sources.paint({settings.paint.color, settings.paint.texture, is_open});
    return bender_of(extrude, paths, profile,
                     ExtrudeOptions{sources.layout(settings), settings.cuts, width_options(settings, is_open, sources),
                                    settings.caps, settings.uv_length.value_or(ExtrudeOptions().uv_length), paint});
}

void check_one_path(std::size_t paths) {
    if (paths > 1) {
        throw Error(
            fmt::format("an animation follows one path, and {} are selected; select one by its name or index", paths));
    }
}

/// An animation, whose target is given when it is planned.
using Animator = std::function<Layer(const AnimateOptions&, Diagnostics&)>;

Animator animator_for(const Settings& settings, Sources& sources) {
    if (settings.is_ride()) {
        const std::vector<Path>& paths = sources.paths(Command::animate, settings);
        check_one_path(paths.size());
        return std::bind_front(ride, paths.front());
    }
    auto [file, selection] = sources.selected(settings);
    check_one_path(selection.chosen.size());
    ListedPath& chosen = file.paths[selection.chosen.front()];
    PathDescription& keys = chosen.keys ? *chosen.keys : chosen.description;
    if (settings.path.up == UpAxis::z && settings.meshes.empty()) {
        keep_camera_axes(keys);
    }
    return std::bind_front(fly, std::move(keys), selection.options);
}

/// Aiming moves nothing, so a layer that is only wanted for its positions is planned without its own target. Two
/// cameras may then look at each other.
Generator motion_generator(const Settings& settings, Sources& sources, const Settings* followed) {
    AnimateOptions options = settings.motion;
    Settings laid = settings;
    laid.has_junctions = settings.has_junctions && settings.is_ride();  // A flight's keys are no road.
    options.layout = sources.layout(laid);
    if (!settings.meshes.empty()) {
        options.mesh = sources.mesh(settings.meshes.front(), Command::animate, settings);
    }
    return [options, animate = animator_for(settings, sources),
            target = followed != nullptr ? motion_generator(*followed, sources, nullptr)
                                         : nullptr](Diagnostics& diagnostics) {
        AnimateOptions aimed = options;
        if (target) {
            Diagnostics unused;  // That layer gives its own.
            aimed.look_at = target(unused);
        }
        return animate(aimed, diagnostics);
    };
}

/// What `sweep`, `fence` and `place` all take, in the order in which it is read.
struct MeshesOnPaths {
    std::vector<Path> paths;
    std::vector<Mesh> meshes;
    LayoutOptions layout;
};

MeshesOnPaths meshes_on_paths(Command kind, const Settings& settings, Sources& sources) {
    auto [paths, meshes] = sources.paths_and_meshes(kind, settings);
    return {std::move(paths), std::move(meshes), sources.layout(settings)};
}

std::optional<Mesh> mesh_if_any(const std::optional<Value>& source, Command kind, const Settings& settings,
                                Sources& sources) {
    return source ? std::optional(sources.mesh(*source, kind, settings)) : std::nullopt;
}

Bender sweep_bender(const Settings& settings, Sources& sources) {
    const auto [paths, tiles, layout] = meshes_on_paths(Command::sweep, settings, sources);
    const SweepMeshes meshes{tiles, mesh_if_any(settings.start, Command::sweep, settings, sources),
                             mesh_if_any(settings.end, Command::sweep, settings, sources)};
    return bender_of(sweep, paths, meshes,
                     SweepOptions{layout, settings.cuts, width_options(settings, false, sources), settings.weld});
}

/// Layers that shape one set of paths differently get a network each, and cannot share its junctions.
void warn_if_paved_apart(const Layer& layer, const Layer& other, Diagnostics& diagnostics) {
    const Paving& own = layer.plan().paving;
    const Paving& theirs = other.plan().paving;
    if (!own.junctions.empty() && !theirs.junctions.empty() && own.network != theirs.network &&
        identities_of(own.network->map().paths()) == identities_of(theirs.network->map().paths())) {
        diagnostics.warnings.push_back(
            {WarningKind::junction,
             fmt::format(
                 "it and {} give their paths different widths, heights or corners, so they cannot share junctions, and "
                 "may overlap there; "
                 "put those keys at the top level, and give each path its width by its points or by 'width_from'",
                 quote(other.name()))});
    }
}

/// The other layers are wanted only for their runs' ends, so they are planned without any others of their own.
Generator bending_generator(Command kind, const Settings& settings, Sources& sources) {
    const auto bender_for = [&](Command own_kind, const Settings& own) {
        return own_kind == Command::sweep ? sweep_bender(own, sources) : extrusion_bender(own, sources);
    };
    Bender bend = bender_for(kind, settings);
    std::vector<Bender> others;
    for (const Scene::Entry* other : sources.scene().paved_with(settings)) {
        Settings plain = other->settings;
        plain.layout.engine = {.chunk_length = plain.layout.engine.chunk_length};
        others.push_back(bender_for(other->kind, plain));
    }
    return [bend = std::move(bend), others](Diagnostics& diagnostics) {
        Diagnostics unused;  // Those layers give their own.
        std::vector<Layer> layers;
        std::ranges::transform(others, std::back_inserter(layers),
                               [&](const Bender& other) { return other({}, unused); });
        Layer layer = bend(layers, diagnostics);
        std::ranges::for_each(layers, [&](const Layer& other) { warn_if_paved_apart(layer, other, diagnostics); });
        return layer;
    };
}

Generator fence_generator(const Settings& settings, Sources& sources) {
    const auto [paths, panels, layout] = meshes_on_paths(Command::fence, settings, sources);
    const FenceMeshes meshes{panels, mesh_if_any(settings.post, Command::fence, settings, sources),
                             mesh_if_any(settings.corner_post, Command::fence, settings, sources)};
    FenceOptions options{layout,         settings.spacing,         settings.instancing,
                         settings.slope, settings.posts_at_points, settings.wires};
    if (!options.wires.places.empty()) {
        constexpr double dark_grey = 0.2;
        options.wires.paint = sources.paint({settings.wire_color.value_or(Vec3(dark_grey))});
    }
    return std::bind_front(fence, paths, meshes, options);
}

Generator placing_generator(const Settings& settings, Sources& sources) {
    const auto [paths, props, layout] = meshes_on_paths(Command::place, settings, sources);
    PlaceOptions options{layout, settings.spacing, {}, settings.instancing, settings.at};
    if (settings.reaches) {
        options.reach = {mesh_if_any(settings.foot, Command::place, settings, sources), settings.avoid,
                         settings.avoid ? sources.other_tracks(settings) : std::vector<Path>()};
    }
    return std::bind_front(place, paths, props, options);
}

Generator scatter_generator(const Settings& settings, Sources& sources) {
    const auto [paths, props, layout] = meshes_on_paths(Command::scatter, settings, sources);
    return std::bind_front(
        scatter, paths, props,
        ScatterOptions{layout, settings.spacing, settings.band, settings.max_slope, sources.other_roads(settings),
                       settings.instancing, sources.other_junctions(settings)});
}

Generator land_generator(const Settings& settings, Sources& sources) {
    const std::vector<Path> paths =
        settings.has_path() ? sources.paths(Command::terrain, settings) : std::vector<Path>();
    LandOptions options{sources.layout(settings), settings.terrain_tolerance.value_or(LandOptions::default_tolerance),
                        settings.cuts.max_triangles};
    if (const Rectangle bounds = settings.margin ? sources.bounds_of_paths(settings) : Rectangle();
        bounds.min.x <= bounds.max.x) {
        options.window = bounds.grown(*settings.margin);
    } else if (settings.margin) {
        throw OptionError("--margin is measured from a path, and there is none; give one, or leave --margin out");
    }
    options.paint = {sources.ground_skin(settings), sources.paint(settings.paint).material(),
                     settings.bank_color ? sources.paint({*settings.bank_color}).material() : nullptr,
                     settings.uv_length};
    return std::bind_front(land, paths, options);
}

}  // namespace

std::pair<LayoutOptions, Drape> layout_for_rules(Command kind, const Settings& settings, LayoutOptions layout) {
    return {kind == Command::scatter ? scatter_layout(std::move(layout), settings.band) : std::move(layout),
            settings.usual_drape(kind)};
}

Generator generator_for(Command kind, const Settings& settings, Sources& sources) {
    check_combination(kind, settings);
    switch (kind) {
        case Command::sweep:
        case Command::extrude:
            return bending_generator(kind, settings, sources);
        case Command::fence:
            return fence_generator(settings, sources);
        case Command::place:
            return placing_generator(settings, sources);
        case Command::scatter:
            return scatter_generator(settings, sources);
        case Command::terrain:
            return land_generator(settings, sources);
        case Command::animate:
            return motion_generator(settings, sources, sources.scene().followed_by(settings));
        default:
            throw std::logic_error("this command makes no layer");
    }
}

}  // namespace splinecast
