#include "studio/editing/layer_path.hpp"

#include <list>

#include "formats/common/json_document.hpp"
#include "options/option_table.hpp"
#include "path/points/resolving.hpp"
#include "path/spline/shaping.hpp"
#include "scene/scene_keys.hpp"
#include "scene/written_paths.hpp"

namespace splinecast::studio {
namespace {

const std::vector<const Option*>& options_of_a_path() {
    static const std::vector<const Option*> options = [] {
        std::vector<const Option*> found{find_option("path")};
        for (const OptionGroup& group : {path_reading_options(), path_shaping_options(), terrain_options()}) {
            for (const Option& option : group.options) {
                found.push_back(find_option(option.name));
            }
        }
        return found;
    }();
    return options;
}

/// The settings of a scene's paths. They point into this object, which must outlive them.
class PathSettings {
public:
    explicit PathSettings(const Drafts& drafts)
        : name_(drafts.scene_name()), scene_(parse_json(drafts.read(name_), name_)) {}

    Settings of(std::optional<std::size_t> layer) {
        const JsonPlace root(scene_, name_);
        Choices choices = overlaid({}, choices_in(root));
        if (layer) {
            choices = overlaid(std::move(choices), choices_in(root.member("layers").item(*layer)));
        }
        if (std::ranges::count(choices, find_option("path"), &Choice::option) == 0) {
            throw Error({name_, 0, "path"}, "there is none; choose a file, or draw a new path");
        }
        Settings settings = settle(Command::info, std::move(choices), Spelling::keys);
        settings.scene = name_;
        return settings;
    }

    [[nodiscard]] std::size_t layer_count() const { return member_or_null(scene_, "layers").size(); }

private:
    Choices choices_in(const JsonPlace& object) {
        Json& kept = parts_.emplace_back(Json::object());
        for (const Option* option : options_of_a_path()) {
            if (const std::string key = key_of(*option); object.value().contains(key)) {
                kept[key] = object.value()[key];
            }
        }
        return read_choices(JsonPlace(kept, name_, object.location().key), options_of_a_path(), {}, {});
    }

    std::string name_;
    Json scene_;
    std::list<Json> parts_;
};

/// Reads every layer's path in turn, as a build does, since all are measured from the first geographic one's origin.
/// Gives the indices of the layers whose paths are geographic.
std::vector<std::size_t> read_in_turn(PathSettings& all, Sources& sources) {
    std::vector<std::size_t> geographic;
    for (std::size_t layer = 0; layer < all.layer_count(); ++layer) {
        try {
            geographic.insert(geographic.end(), sources.selected(all.of(layer)).file.is_geographic ? 1 : 0, layer);
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the build reports it.
        }
    }
    return geographic;
}

LayerPath path_in_file(const Settings& settings, PathSettings& all, Sources& sources, Assets& assets,
                       Diagnostics& diagnostics) {
    SelectedPaths read = sources.selected(settings);
    std::vector<std::size_t> geographic_layers;
    if (read.file.is_geographic) {
        Diagnostics of_reading;  // The build gives these too.
        Sources in_turn(sources.scene(), assets, of_reading);
        geographic_layers = read_in_turn(all, in_turn);
        read = in_turn.selected(settings);
    }
    const std::string& file = settings.path_source.text;
    LayerPath path{.options = read.selection.options,
                   .up = settings.path.up,
                   .own_text = extension_of(file) == "json" ? std::move(read.file.own_text) : "",
                   .file = file,
                   .geo_origin = read.file.is_geographic ? read.file.geo_origin : std::nullopt,
                   .geographic_layers = std::move(geographic_layers)};
    for (const std::size_t index : read.selection.chosen) {
        path.paths.push_back(description_to_edit(std::move(read.file.paths[index]), read.file.name, diagnostics));
    }
    return path;
}

/// All of a list is shown, whichever of its paths the layer selects.
LayerPath path_in_scene(const JsonPlace& value, std::size_t item, const Settings& settings, Sources& sources) {
    const std::vector<JsonPlace> places = places_of_paths(value);
    if (item >= places.size()) {
        throw Error("that path is gone; click another");
    }
    const bool shares_a_scale = places.size() > 1 && settings.path.path.length > 0;
    LayerPath path{.paths = {read_written_path(places[item], settings.path.up)},
                   .options = shares_a_scale ? sources.selected(settings).selection.options : settings.path.path,
                   .up = settings.path.up,
                   .own_text = places[item].value().dump()};
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (i != item) {
            path.others[i] = read_written_path(places[i], path.up);
        }
    }
    return path;
}

/// Makes a new path the one that is edited, in place of the first. It is read as it will be once the page has put them
/// all in one list: at their present scale, and with a `closed` of the scene moved into the old paths.
void put_sketch_first(const JsonPlace& sketch, LayerPath& path) {
    PathOptions& options = path.options;
    options.scale = path.space().scale;
    options.length = 0;
    path.others[0] = std::move(path.paths.front());
    if (options.closed == true) {
        options.closed.reset();
        for (auto& [item, other] : path.others) {
            other.closed = true;
        }
    }
    path.up = path.own_text.empty() ? UpAxis::y : path.up;
    path.paths = {read_written_path(sketch, path.up)};
    path.own_text = sketch.value().dump();
}

void add_ground(const Settings& settings, Sources& sources, LayerPath& path) {
    try {
        static_cast<void>(sources.take_used());
        if (settings.terrain) {
            path.ground = sources.terrain(settings).ground();
            path.is_draped = settings.layout.ground.drape != Drape::none;
            path.ground_key = std::to_string(sources.take_used().front());
        }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the build reports it, and the path can still be drawn.
    }
}

}  // namespace

Vec3 PathSpace::landed(const Vec3& place) const {
    const std::optional<Ground::Spot> spot = ground ? ground->at(in_plan(place)) : std::nullopt;
    return spot ? Vec3(place.x, spot->height, place.z) : place;
}

double PathSpace::in_file(double length) const {
    constexpr double millimetres_per_metre = 1000;
    constexpr double base = 10;
    const double steps = std::pow(base, std::max(0.0, std::ceil(std::log10(scale * millimetres_per_metre))));
    return std::round(length / scale * steps) / steps + 0.0;
}

Vec3 PathSpace::in_file(const Vec3& vector) const {
    return {in_file(vector.x), in_file(vector.y), in_file(vector.z)};
}

bool has_curve(const PathDescription& path) {
    return !path.pieces.empty() || (!path.points.empty() && knot_numbers(path).back() > 0);
}

PathSpace LayerPath::space() const {
    return {has_curve(paths.front()) ? scale_factor(paths.front(), options) : options.scale,
            is_draped ? ground : nullptr};
}

LayerPath read_layer_path(const Drafts& drafts, std::optional<std::size_t> layer, Assets& assets,
                          Diagnostics& diagnostics, const EditTarget& target) {
    PathSettings all(drafts);
    const Settings settings = all.of(layer);
    Scene scene(Command::info, settings);
    scene.read_through(drafts);
    Diagnostics of_reading;  // The build gives these too.
    Sources sources(scene, assets, of_reading);
    const std::optional<JsonPlace>& place = settings.path_source.place;
    LayerPath path = place ? path_in_scene(*place, target.sketch ? 0 : target.item, settings, sources)
                           : path_in_file(settings, all, sources, assets, diagnostics);
    if (target.sketch) {
        put_sketch_first(*target.sketch, path);
    }
    add_ground(settings, sources, path);
    return path;
}

}  // namespace splinecast::studio
