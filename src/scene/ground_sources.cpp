// The part of Sources that reads terrains, and carves each once for all the layers that stand on it.
#include <fmt/format.h>

#include "formats/arrays/array_reader.hpp"
#include "generate/carve/carve.hpp"
#include "options/option_table.hpp"
#include "path/spline/spline.hpp"
#include "scene/sources.hpp"

namespace splinecast {

TerrainKind Sources::kind_of_terrain(const Value& source) const {
    if (const GivenData* data = scene_->given(source)) {
        return data->heightmap() != nullptr ? TerrainKind::heightmap : TerrainKind::mesh;
    }
    return terrain_kind_of(source.file());
}

/// A map lies about the origin of the scene's first geographic path, which may be a later layer's.
std::optional<Vec2> Sources::origin_for_map(const Settings& settings) {
    if (settings.path.geo_origin) {
        return settings.path.geo_origin;
    }
    if (!geo_origin_ && scene_->has_document()) {
        scout_for_origin();
    }
    return geo_origin_;
}

void Sources::scout_for_origin() {
    Diagnostics unused;  // Each layer gives its own, in its turn.
    Sources scout(*scene_, *assets_, unused);
    for (const Scene::Entry& layer : scene_->layers()) {
        try {
            if (!geo_origin_ && layer.settings.has_path() && layer.settings.path_source.text != standard_stream) {
                share_origin(scout.selected(layer.settings).file.geo_origin);
            }
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): that layer reports it.
        }
    }
}

std::string Sources::key_of_terrain(const Settings& settings) const {
    const auto& [size, origin, project, up, encoding, geo_origin] = settings.placing;
    return fmt::format("{}\n{}\n{} {} {}", key_of_source(*settings.terrain), settings.scene.parent_path().string(),
                       fmt::join(std::array{size.x, size.y, size.z, origin.x, origin.y, origin.z}, ","),
                       static_cast<int>(up), static_cast<int>(encoding));
}

Terrain Sources::read_terrain_source(const Value& source, const TerrainOptions& options, Inputs& inputs) const {
    const GivenData* data = scene_->given(source);
    if (data == nullptr) {
        return load_terrain(source.file(), options, inputs);
    }
    return data->heightmap() != nullptr ? heightmap_terrain(*data->heightmap(), options, source.text)
                                        : make_terrain(data->mesh());
}

const Asset<Terrain>& Sources::old_terrain(const Settings& settings) {
    const Value& source = *settings.terrain;
    const TerrainKind kind = kind_of_terrain(source);
    TerrainOptions options = settings.placing;
    options.project = settings.scene.parent_path();
    options.geo_origin = kind == TerrainKind::map ? origin_for_map(settings) : std::nullopt;
    try {
        if (kind == TerrainKind::heightmap) {
            check_heightmap_size(options.size, source.file().string());
        }
    } catch (const Error& error) {
        throw OptionError(error.what());
    }
    const std::string key =
        key_of_terrain(settings) +
        (options.geo_origin ? fmt::format("\n{},{}", options.geo_origin->x, options.geo_origin->y) : "");
    Asset<Terrain>& known = terrains_[key];
    if (!known.value) {
        known = fetch(name_of_source(source), key,
                      [&](Inputs& inputs) { return read_terrain_source(source, options, inputs); });
        if (kind != TerrainKind::heightmap && (options.size != Vec3(0) || options.origin != Vec3(0))) {
            diagnostics_->guesses.push_back(
                fmt::format("{}: --terrain-size and --terrain-origin have no effect, since a {} stays as it is",
                            source.file().string(), kind == TerrainKind::map ? "map" : "mesh"));
        }
    }
    return known;
}

Terrain Sources::terrain(const Settings& settings) {
    return use(old_terrain(settings));
}

/// A layer that selects only some of the top level's paths still crosses the rest.
GroundOptions Sources::ground_options(const Settings& settings) {
    GroundOptions options = settings.layout.ground;
    const Settings* top = scene_->top_road();
    if (options.headroom > 0 && !settings.has_junctions && top != nullptr &&
        (settings.path.select != top->path.select || settings.path.filters != top->path.filters) &&
        key_of_source(settings.path_source) == key_of_source(top->path_source)) {
        options.network = paths(Command::terrain, *top);
    }
    return options;
}

/// Whether two layers stand on one ground, however each spells its name, and whatever options it has that do not apply.
bool Sources::is_same_terrain(const Settings& first, const Settings& second) const {
    const auto place_of = [&](const Value& source) {
        std::error_code unknown;
        return scene_->given(source) != nullptr
                   ? std::filesystem::path(source.text)
                   : std::filesystem::weakly_canonical(std::filesystem::absolute(source.file(), unknown), unknown);
    };
    const TerrainOptions& a = first.placing;
    const TerrainOptions& b = second.placing;
    const TerrainKind kind = kind_of_terrain(*first.terrain);
    return place_of(*first.terrain) == place_of(*second.terrain) && (kind != TerrainKind::mesh || a.up == b.up) &&
           (kind != TerrainKind::heightmap || (a.size == b.size && a.origin == b.origin && a.encoding == b.encoding));
}

/// The roads are read before the terrain, since a map needs their origin.
Terrain Sources::carved_terrain(const Settings& settings) {
    const std::size_t first_used = used_.size();
    std::vector<Roadway> roadways;
    const Settings* reader = &settings;  // All who share a ground read it as the first to carve it does.
    std::vector<const Settings*> carvers;
    std::string key;
    for (const auto& [layer, own] : scene_->carvings()) {
        if (!own.terrain || is_same_terrain(own, settings)) {
            reader = roadways.empty() && own.terrain ? &own : reader;
            roadways.push_back({paths(Command::terrain, own), ground_options(own), own.carving, layer});
            carvers.push_back(&own);
            key +=
                fmt::format("\n{} {}{}", own.layout.ground.tolerance, layer,
                            fingerprint(own.choices, is_in({terrain_options(), grade_options(), carving_options()})));
        }
    }
    Terrain old = terrain(*reader);
    if (roadways.empty()) {
        if (const std::string note =
                old.ground()->file() +
                ": it is not carved, since the scene's roads lie on another terrain, or on one of another size";
            !scene_->carvings().empty() && std::ranges::count(diagnostics_->guesses, note) == 0) {
            diagnostics_->guesses.push_back(note);
        }
        return old;
    }
    for (std::size_t i = 0; i < roadways.size(); ++i) {
        roadways[i].ground.junctions = junctions(*carvers[i], *reader);
    }
    const std::vector<std::uint64_t> uses(used_.begin() + static_cast<std::ptrdiff_t>(first_used), used_.end());
    key += fmt::format("\ncarved {}", fmt::join(uses, ","));
    Asset<Terrain>& known = terrains_[key];
    if (!known.value) {
        std::ranges::for_each(roadways, [&](Roadway& roadway) { roadway.ground.terrain = old; });
        const auto make = [&](Inputs& inputs) {
            return timed_stage("carving", [&] { return Terrain(carve(roadways, inputs.diagnostics())); });
        };
        known = assets_->fetch(key, scene_->files(), *diagnostics_, make, uses);
        carved_grounds_.push_back(CarvedGround::of(known.value->ground()));
    }
    return use(known);
}

LayoutOptions Sources::layout(const Settings& settings) {
    LayoutOptions options = settings.layout;
    options.ground = ground_options(settings);
    options.ground.junctions = junctions(settings, settings);
    if (wider_selection(settings)) {
        options.rules.only_paths = selected_paths(Command::terrain, settings);
    }
    if (settings.terrain) {
        options.ground.terrain = carved_terrain(settings);
    }
    return options;
}

std::shared_ptr<const GroundSkin> Sources::ground_skin(const Settings& settings) {
    const Value& source = *settings.terrain;
    if (kind_of_terrain(source) != TerrainKind::mesh) {
        return nullptr;
    }
    const Asset<GroundSkin> skin = fetch(name_of_source(source), key_of_terrain(settings), [&](Inputs& inputs) {
        const GivenData* data = scene_->given(source);
        return data != nullptr
                   ? GroundSkin(read_arrays(data->mesh()), Vec3(0))
                   : load_ground_skin(source.file(),
                                      {.project = settings.scene.parent_path(), .up = settings.placing.up}, inputs);
    });
    use(skin);
    return skin.value;
}

Rectangle Sources::bounds_of_paths(const Settings& settings) {
    Rectangle bounds;
    const auto add = [&](Command kind, const Settings& own) {
        for (const Path& path : own.has_path() ? paths(kind, own) : std::vector<Path>()) {
            bounds.add(in_plan(path.spline().curve().bounds().min));
            bounds.add(in_plan(path.spline().curve().bounds().max));
        }
    };
    add(Command::terrain, settings);
    const auto is_own = [&](const Scene::Entry& layer) { return &layer.settings == &settings && layer.has_own_path(); };
    if (std::ranges::none_of(scene_->layers(), is_own)) {
        for (const Scene::Entry& layer : scene_->layers()) {
            if (layer.kind != Command::animate) {
                add(layer.kind, layer.settings);
            }
        }
    }
    return bounds;
}

}  // namespace splinecast
