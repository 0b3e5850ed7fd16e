#include "scene/idle_options.hpp"

#include <map>

#include <fmt/core.h>

#include "core/names.hpp"
#include "formats/read_terrain.hpp"
#include "options/option_table.hpp"

namespace splinecast {
namespace {

/// What decides whether an option can act.
struct Use {
    Command command;
    const Settings& settings;
    bool reads_mesh = false;
    bool is_ground_carved = settings.carves;  // By this layer, or by any part of its scene.

    [[nodiscard]] bool is(CommandSet set) const { return set.has(command); }

    [[nodiscard]] bool has_path_format(std::initializer_list<std::string_view> formats) const {
        const std::string& given = settings.path.format;
        const std::string format = settings.path_source.place ? "json" : extension_of(settings.path_source.file());
        return std::ranges::count(formats, given.empty() ? format : given) > 0;
    }

    /// A scene that is built in memory names no output, and may be written in any format.
    [[nodiscard]] bool writes(std::initializer_list<OutputFormat> formats) const {
        return settings.outputs.empty() ||
               std::ranges::any_of(settings.outputs, [&](const std::filesystem::path& file) {
                   const std::optional<OutputFormat> own = output_format_of(file);
                   return std::ranges::count(formats, own ? own : settings.format) > 0;
               });
    }

    [[nodiscard]] bool writes_path_as_points() const {
        const auto has_points = [](std::string_view format) { return format == "csv" || format == "obj"; };
        return command == Command::edit &&
               (has_points(names::of(names::path_outputs, settings.path_output.value_or(PathOutput::json))) ||
                std::ranges::any_of(settings.outputs, has_points, extension_of));
    }

    [[nodiscard]] bool has_mesh() const {
        return reads_mesh || !settings.meshes.empty() || settings.post || settings.corner_post || settings.foot;
    }

    [[nodiscard]] bool drapes_vertices() const {
        return settings.terrain && settings.layout.ground.drape == Drape::vertices;
    }

    /// Whether the layer's line is laid on the ground by itself, and has no use for the path's profile.
    [[nodiscard]] bool stands_on_ground() const {
        const Drape drape = settings.layout.ground.drape.value_or(settings.usual_drape(command));
        return settings.terrain && is(on_a_line) && (drape == Drape::line || drape == Drape::vertices);
    }

    [[nodiscard]] const VarietyOptions& variety() const { return settings.layout.variety; }

    [[nodiscard]] bool has_rule() const { return !settings.layout.rules.where.empty(); }

    [[nodiscard]] bool picks_at_random() const {
        return settings.meshes.size() > 1 && variety().pattern.empty() &&
               (settings.layout.pick == Pick::random || command == Command::scatter);
    }

    [[nodiscard]] bool throws_dice() const {
        const VarietyOptions& own = variety();
        return picks_at_random() || command == Command::scatter || own.pattern.find('|') != std::string::npos ||
               own.jitter_along + own.jitter_across + own.jitter_yaw > 0 || own.jitter_scale.x != own.jitter_scale.y;
    }

    [[nodiscard]] bool has_grades() const {
        return settings.layout.ground.max_grade || settings.layout.ground.headroom > 0;
    }
};

/// Options, with spaces between them, that do nothing when a condition holds.
struct Idleness {
    std::string_view options;
    std::string_view reason;
    bool (*holds)(const Use&);
};

constexpr CommandSet without_a_line{Command::info, Command::sample, Command::edit};
constexpr CommandSet with_tolerance{Command::sweep, Command::extrude, Command::check};

constexpr auto idlenesses = std::to_array<Idleness>({
    {"columns path-up geo-origin select path-scale path-length smooth closed open interpolation corner-angle frame "
     "width roll bank-speed terrain terrain-size terrain-origin terrain-up terrain-encoding drape max-grade "
     "vertical-radius headroom tolerance filter width-from",
     "the file is a mesh", [](const Use& use) { return use.reads_mesh; }},
    {"path-format columns path-up select path-scale path-length smooth closed open interpolation corner-angle width "
     "frame roll bank-speed drape max-grade vertical-radius headroom carve tolerance filter width-from",
     "there is no path", [](const Use& use) { return !use.settings.has_path(); }},
    {"join junctions snap corner-radius", "the file is a mesh", [](const Use& use) { return use.reads_mesh; }},
    {"join junctions snap corner-radius", "there is no path", [](const Use& use) { return !use.settings.has_path(); }},
    {"snap", "there is no --join or --junctions", [](const Use& use) { return !use.settings.path.join; }},
    {"corner-radius junction-color junction-texture", "there is no --junctions", [](const Use& use) { return !use.settings.has_junctions; }},
    {"junction-color junction-texture", "only a layer with --fit-width fills junctions", [](const Use& use) { return !use.settings.width.fit; }},
    {"columns", "the path is not a table",
     [](const Use& use) {
         return !use.has_path_format({"csv", "tsv", "txt"});
     }},
    {"path-up", "the path's format says which way is up",
     [](const Use& use) {
         return use.has_path_format({"svg", "dxf", "gpx", "kml", "osm", "geojson", "tres", "tscn"});
     }},
    {"geo-origin", "the path is not geographic", [](const Use& use) { return !may_be_geographic(use.settings) && !has_map(use.settings); }},
    {"terrain-size terrain-origin terrain-up terrain-encoding drape carve heightmap", "there is no terrain", [](const Use& use) { return !use.settings.terrain; }},
    {"terrain-up", "the terrain is not a mesh",
     [](const Use& use) { return terrain_kind_of(use.settings.terrain->file()) != TerrainKind::mesh; }},
    {"terrain-encoding", "the terrain is not a PNG",
     [](const Use& use) { return extension_of(use.settings.terrain->file()) != "png"; }},
    {"drape", "only the path itself is draped here", [](const Use& use) { return use.is(without_a_line) && use.settings.layout.ground.drape != Drape::none; }},
    {"max-grade vertical-radius headroom", "the line is draped on the ground, and nothing is carved",
     [](const Use& use) { return use.stands_on_ground() && !use.settings.carves && !use.has_rule(); }},
    {"max-grade vertical-radius headroom", "nothing is carved",
     [](const Use& use) { return use.is({Command::terrain, Command::scatter}) && !use.settings.carves && !use.has_rule(); }},
    {"vertical-radius", "there is no --max-grade or --headroom", [](const Use& use) { return !use.has_grades(); }},
    {"carve-depth cut-slope fill-slope bridge-over tunnel-under", "there is no --carve",
     [](const Use& use) { return !use.settings.carves; }},
    {"bank-color", "nothing is carved", [](const Use& use) { return !use.is_ground_carved; }},
    {"heightmap-size", "there is no --heightmap", [](const Use& use) { return !use.settings.heightmap; }},
    {"tolerance", "a finer one, a quarter of --carve-depth, keeps the road over its bed",
     [](const Use& use) {
         return std::ranges::any_of(use.settings.choices, [&](const Choice& choice) {
             return choice.option->name == "tolerance" && choice.values.back().number() > use.settings.cuts.tolerance;
         });
     }},
    {"tolerance", "nothing is bent, and there is no terrain",
     [](const Use& use) { return !use.is(with_tolerance) && !use.settings.terrain && !use.writes_path_as_points() && use.settings.wires.places.empty() && !use.settings.avoid && use.settings.layout.engine.compression == Compression::none; }},
    {"roll bank-speed", "with --drape vertices the ground sets the lean",
     [](const Use& use) { return use.is(laying_out) && use.drapes_vertices() && !use.has_rule(); }},
    {"roll bank-speed", "the pieces stay upright on the path itself",
     [](const Use& use) { return ignores_up(use.command, use.settings); }},
    {"object mesh-up axis mesh-scale center mesh-origin mirror tile-length", "there is no mesh",
     [](const Use& use) { return !use.has_mesh(); }},
    {"tile-length", "the mesh is not repeated end to end",
     [](const Use& use) {
         return use.is(with_props | CommandSet{Command::animate}) && use.settings.motion.cars == 1;
     }},
    {"pick weights", "there are not several meshes to pick among",
     [](const Use& use) { return use.settings.meshes.size() < 2; }},
    {"pick weights", "--pattern says which mesh goes where", [](const Use& use) { return !use.variety().pattern.empty(); }},
    {"pick", "scattered props are always picked at random",
     [](const Use& use) { return use.command == Command::scatter && use.settings.layout.pick != Pick::random; }},
    {"weights", "it is for --pick random", [](const Use& use) { return !use.picks_at_random(); }},
    {"seed", "nothing is random; it is for --pick random, a | in a pattern, or jitter", [](const Use& use) { return !use.throws_dice(); }},
    {"jitter-along jitter-across", "scattered props stand at random already", [](const Use& use) { return use.command == Command::scatter; }},
    {"face", "no piece is on the right side",
     [](const Use& use) {
         return use.command != Command::scatter && (use.settings.layout.side == Side::none || use.settings.layout.side == Side::left);
     }},
    {"min-run pad", "there is no --where", [](const Use& use) { return !use.has_rule(); }},
    {"foot avoid", "there is no --reach", [](const Use& use) { return !use.settings.reaches; }},
    {"upright", "supports always stand plumb", [](const Use& use) { return use.settings.reaches; }},
    {"sag wire-radius wire-color", "there is no --wire", [](const Use& use) { return use.settings.wires.places.empty(); }},
    {"wire sag wire-radius wire-color", "no output is a model",
     [](const Use& use) { return !use.writes({OutputFormat::glb, OutputFormat::gltf, OutputFormat::obj, OutputFormat::png}); }},
    {"fit", "one panel runs from each point to the next",
     [](const Use& use) { return use.settings.posts_at_points && use.settings.spacing == 0; }},
    {"max-slope", "there is no terrain", [](const Use& use) { return !use.settings.terrain; }},
    {"friction lift", "there is no --gravity", [](const Use& use) { return !use.settings.motion.gravity; }},
    {"cars car-spacing", "a flight is no train", [](const Use& use) { return !use.settings.is_ride(); }},
    {"cars car-spacing", "there is no mesh, and no --gravity", [](const Use& use) { return !use.has_mesh() && !use.settings.motion.gravity; }},
    {"car-spacing", "there is one car", [](const Use& use) { return use.settings.motion.cars == 1; }},
    {"measures", "no output is CSV",
     [](const Use& use) { return use.command == Command::animate && !use.writes({OutputFormat::csv}); }},
    {"orientation", "--look-at says where to aim", [](const Use& use) { return is_chosen(use.settings.choices, "look-at"); }},
    {"fit gap", "--at says where the props go", [](const Use& use) { return !use.settings.at.empty(); }},
    {"fit", "--count says how many pieces there are", [](const Use& use) { return use.settings.layout.count > 0; }},
    {"spacing", "--count says how many panels there are",
     [](const Use& use) { return use.settings.layout.count > 0 && !use.settings.meshes.empty(); }},
    {"max-angle", "--no-subdivide adds no cuts",
     [](const Use& use) {
         return !use.settings.cuts.subdivide && (use.command == Command::sweep || use.settings.named_profile);
     }},
    {"keep-folds", "--no-subdivide adds no cuts", [](const Use& use) { return !use.settings.cuts.subdivide; }},
    {"no-caps", "an open profile has no caps",
     [](const Use& use) { return use.settings.named_profile && !use.settings.named_profile->closed; }},
    {"fov", "a mesh is moved, and not a camera", [](const Use& use) { return use.has_mesh(); }},
    {"fov", "no output is glTF",
     [](const Use& use) {
         return !use.writes({OutputFormat::glb, OutputFormat::gltf});
     }},
    {"format", "each output's extension gives its format",
     [](const Use& use) {
         return use.settings.outputs.size() > 1 &&
                std::ranges::all_of(use.settings.outputs, [](const std::filesystem::path& file) {
                    return output_format_of(file).has_value();
                });
     }},
    {"orientation", "a ride faces along its path",
     [](const Use& use) { return use.settings.is_ride(); }},
    {"collider-tolerance", "there is no --collider",
     [](const Use& use) { return use.settings.layout.engine.collider == Collider::none; }},
    {"instancing", "no output is glTF",
     [](const Use& use) {
         return !use.writes({OutputFormat::glb, OutputFormat::gltf});
     }},
    {"instancing", "pieces that are draped by vertex are always baked",
     [](const Use& use) { return use.drapes_vertices(); }},
    {"instancing", "raked panels are always baked",
     [](const Use& use) {
         return use.settings.slope == Slope::rake && !use.settings.post && !use.settings.corner_post;
     }},
    {"simplify", "there is no mesh", [](const Use& use) { return use.command == Command::animate && !use.has_mesh(); }},
    {"simplify", "no output is a model or a picture",
     [](const Use& use) { return !use.writes({OutputFormat::glb, OutputFormat::gltf, OutputFormat::obj, OutputFormat::png}); }},
    {"compress", "no output is glTF", [](const Use& use) { return !use.writes({OutputFormat::glb, OutputFormat::gltf}); }},
    {"compress", "there is no mesh", [](const Use& use) { return use.command == Command::animate && !use.has_mesh(); }},
    {"chunk-length collider lod", "no output is a model",
     [](const Use& use) {
         return !use.writes({OutputFormat::glb, OutputFormat::gltf, OutputFormat::obj});
     }},
    {"view size annotate", "no output is a picture", [](const Use& use) { return !use.writes({OutputFormat::png}); }},
    {"allow", "it is for --strict", [](const Use& use) { return !use.settings.strict; }},
});

/// Why the option has no effect. Empty if it may have one.
std::string_view why_idle(const Option& option, const Use& use) {
    const auto* found = std::ranges::find_if(idlenesses, [&](const Idleness& idleness) {
        return std::ranges::count(split(idleness.options, ' '), option.name) > 0 && idleness.holds(use);
    });
    return found == idlenesses.end() ? "" : found->reason;
}

bool has_option(const Choices& choices, const Option* option) {
    return std::ranges::count(choices, option, &Choice::option) > 0;
}

Use use_in(const Scene& scene, Command kind, const Settings& settings) {
    return {kind, settings, false, !scene.carvings().empty()};
}

/// Whether the option says how the scene's top level carves the ground, which it does whatever the layers inherit.
bool shapes_top_carving(const Option* option, const Scene& scene) {
    static const auto shapes =
        is_in({input_options(), path_reading_options(), path_shaping_options(), joining_options(), junction_options(),
               terrain_options(), grade_options(), carving_options()});
    return !scene.carvings().empty() && scene.carvings().front().layer.empty() && shapes(*option) &&
           option->commands.has(Command::check) &&
           why_idle(*option, use_in(scene, Command::terrain, scene.carvings().front().settings)).empty();
}

/// Why a top-level option has no effect on any layer. Empty if a layer inherits it, and may have a use for it.
std::string_view why_idle_in_all(const Option* option, const Scene& scene) {
    std::string_view reason = option->in_scene ? "no layer takes it from there" : "";
    for (const Scene::Entry& layer : scene.layers()) {
        if (has_option(layer.settings.choices, option) && !has_option(layer.own, option)) {
            reason = why_idle(*option, use_in(scene, layer.kind, layer.settings));
            if (reason.empty()) {
                break;
            }
        }
    }
    return reason.empty() || shapes_top_carving(option, scene) ? "" : reason;
}

/// Why a layer's own key has no effect. The top level's carving takes none of a layer's keys.
std::string_view why_idle_in_layer(const Option& option, const Scene::Entry& layer, const Scene& scene) {
    static const auto is_of_carving = is_in({carving_options()});
    static const auto is_of_grades = is_in({grade_options()});
    const bool only_carves = (is_of_carving(option) && option.commands.has(Command::check)) ||
                             (is_of_grades(option) && layer.kind == Command::terrain);
    if (only_carves && layer.settings.carves && !is_chosen(layer.own, "carve")) {
        return "the top level carves the ground; put it there, or give this layer a carve of its own";
    }
    return why_idle(option, use_in(scene, layer.kind, layer.settings));
}

/// Props fall where their spacing and their seed say, so two layers that share those would stand in each other.
void note_twin_scatters(const Scene& scene, Diagnostics& diagnostics) {
    std::map<std::pair<double, std::uint64_t>, std::string> first_with;
    for (const Scene::Entry& layer : scene.layers()) {
        if (const LayoutOptions& layout = layer.settings.layout; layer.kind == Command::scatter) {
            if (const auto [twin, is_new] = first_with.try_emplace({layer.settings.spacing, layout.seed}, layout.name);
                !is_new) {
                diagnostics.guesses.push_back(
                    fmt::format("{}: it has the spacing and the seed of {}, so where they overlap their props stand in "
                                "the same places; give it another 'seed'",
                                layout.name, twin->second));
            }
        }
    }
}

}  // namespace

bool may_be_geographic(const Settings& settings) {
    return !settings.path_source.place &&
           !Use{Command::info, settings}.has_path_format({"svg", "dxf", "obj", "tres", "tscn"});
}

bool has_map(const Settings& settings) {
    return settings.terrain && terrain_kind_of(settings.terrain->file()) == TerrainKind::map;
}

bool gets_new_heights(const Settings& settings) {
    return (settings.terrain && settings.layout.ground.drape != Drape::none) || settings.layout.ground.max_grade;
}

bool ignores_up(Command command, const Settings& settings) {
    const LayoutOptions& layout = settings.layout;
    return (layout.upright || command == Command::fence) && layout.offset == Vec2(0) && layout.side == Side::none &&
           layout.rules.offsets.empty() && layout.rules.where.empty() && !settings.avoid;
}

void note_idle_options(Command command, const Settings& settings, bool reads_mesh, Diagnostics& diagnostics) {
    for (const Choice& choice : settings.choices) {
        if (const std::string_view reason = why_idle(*choice.option, {command, settings, reads_mesh});
            !reason.empty()) {
            diagnostics.guesses.push_back(
                fmt::format("{} has no effect, since {}", label_of(*choice.option, command), reason));
        }
    }
}

void note_idle_keys(const Scene& scene, Diagnostics& diagnostics) {
    note_twin_scatters(scene, diagnostics);
    for (const Choice& choice : scene.inherited()) {
        if (const std::string_view reason = why_idle_in_all(choice.option, scene); !reason.empty()) {
            const std::string flag = label_of(*choice.option, Command::build);
            diagnostics.guesses.push_back(
                fmt::format("{} has no effect, since {}",
                            choice.option->in_scene
                                ? fmt::format("{} at the top level, or {},", quote(key_of(*choice.option)), flag)
                                : flag,
                            reason));
        }
    }
    for (const Scene::Entry& layer : scene.layers()) {
        for (const Choice& choice : layer.own) {
            if (const std::string_view reason = why_idle_in_layer(*choice.option, layer, scene);
                !reason.empty() && !choice.values.empty()) {
                diagnostics.guesses.push_back(fmt::format("{}: {} has no effect, since {}", layer.settings.layout.name,
                                                          quote(key_of(*choice.option)), reason));
            }
        }
    }
}

void note_repeated_options(Command command, const Choices& choices, Diagnostics& diagnostics) {
    for (const Choice& choice : choices) {
        if (choice.overridden > 0) {
            diagnostics.guesses.push_back(
                fmt::format("{} is given {}, and only the last counts", label_of(*choice.option, command),
                            choice.overridden == 1 ? "twice" : counted(choice.overridden + 1, "time")));
        }
    }
}

}  // namespace splinecast
