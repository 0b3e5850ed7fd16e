#include "scene/scene.hpp"

#include <map>

#include <fmt/core.h>

#include "formats/common/json_document.hpp"
#include "options/option_table.hpp"
#include "platform/input_file.hpp"
#include "scene/scene_keys.hpp"

namespace splinecast {
namespace {

Command kind_of(const JsonPlace& layer) {
    const std::vector<std::string_view> kinds = names_in(generators);
    return std::ranges::find(commands, kinds[layer.member("kind").choice(kinds)], &CommandHelp::name)->command;
}

std::string path_of(const Choices& choices) {
    const auto path = std::ranges::find_if(choices, [](const Choice& choice) { return choice.option->name == "path"; });
    return path == choices.end() || path->values.empty() ? "" : path->values.back().text;
}

/// What a layer inherits. The top level's road is not that of a layer with a path of its own, and the top level's map
/// says nothing of another file.
Choices inherited_by(const Choices& own, Choices top_level) {
    const bool has_other_file = is_chosen(own, "path") && is_chosen(top_level, "path") &&
                                (path_of(own).empty() || path_of(own) != path_of(top_level));
    std::erase_if(top_level, [&](const Choice& choice) {
        const std::string_view name = choice.option->name;
        return (is_chosen(own, "path") && (name == "carve" || name == "max-grade" || name == "headroom")) ||
               (has_other_file && (name == "filter" || name == "width-from" || name == "join" || name == "junctions"));
    });
    return top_level;
}

}  // namespace

struct Scene::Document {
    std::filesystem::path file;
    std::string name;  // What messages call the file.
    Json json;
};

Scene::Scene(Command kind, Settings settings) : layers_{{kind, std::move(settings)}} {
    if (const Settings& own = layers_.front().settings; own.carves && own.has_path()) {
        carvings_.push_back({"", own});
    }
}

bool Scene::Entry::has_own_path() const {
    return is_chosen(own, "path");
}

Scene::Scene(std::string_view text, const std::filesystem::path& file, const Choices& overrides)
    : document_(
          std::make_shared<const Document>(Document{file, input_name(file), parse_json(text, input_name(file))})) {
    const JsonPlace root(document_->json, document_->name);
    root.check_version(scene_format_version);
    if (!root.find("layers") && (root.is_array() || root.find("points") || root.find("pieces"))) {
        root.fail("this is a path, where a scene is needed; give it to a command such as sweep");
    }
    const JsonPlace layers = root.member("layers");
    inherited_ = overlaid(
        overlaid({}, read_choices(root, scene_options(Command::build), {"version", "layers"}, file.parent_path())),
        overrides);
    if (layers.size() == 0) {
        layers.fail(R"(there are none; add one, such as {"kind": "sweep", "mesh": "road.obj"})");
    }
    for (std::size_t i = 0; i < layers.size(); ++i) {
        add_layer(layers.item(i));
    }
    name_layers();
    find_carvings();
}

void Scene::give(const std::string& name, GivenData::Contents contents) {
    given_[name] = std::make_shared<const GivenData>(name, std::move(contents));
}

const GivenData* Scene::given(const Value& source) const {
    const auto found = source.place ? given_.end() : given_.find(source.text);
    return found == given_.end() ? nullptr : found->second.get();
}

const Settings* Scene::followed_by(const Settings& layer) const {
    if (layer.followed_layer.empty()) {
        return nullptr;
    }
    std::vector<std::string> others;
    for (const Entry& other : layers_) {
        if (const std::string& name = other.settings.layout.name;
            other.kind == Command::animate && name != layer.layout.name) {
            if (name == layer.followed_layer) {
                return &other.settings;
            }
            others.push_back(name);
        }
    }
    throw OptionError(
        fmt::format("--look-at has {}, and no other animation has that name; give {}, or a point as X,Y,Z",
                    quote(layer.followed_layer),
                    others.empty() ? "that of another animate layer in a scene" : listed_names(others)));
}

std::vector<const Scene::Entry*> Scene::paved_with(const Settings& layer) const {
    const auto paves_some = [](const Entry& entry) {
        const Settings& own = entry.settings;
        return own.has_junctions && own.width.fit &&
               (!own.layout.rules.only_on.empty() || !own.layout.rules.where.empty() ||
                is_chosen(entry.own, "select") || is_chosen(entry.own, "filter"));
    };
    std::vector<const Entry*> others;
    bool is_among = false;
    for (const Entry& entry : layers_) {
        if (paves_some(entry) && &entry.settings != &layer) {
            others.push_back(&entry);
        }
        is_among = is_among || (paves_some(entry) && &entry.settings == &layer);
    }
    return is_among ? others : std::vector<const Entry*>();
}

void Scene::add_layer(const JsonPlace& given) {
    const std::optional<JsonPlace> name = given.find("name");
    const JsonPlace layer(given.value(), document_->name,
                          given.location().key + (name ? " (" + quote(name->text()) + ")" : ""));
    const Command kind = kind_of(layer);
    const Choices own = read_choices(layer, scene_options(kind), {"kind"}, document_->file.parent_path());
    try {
        layers_.push_back(
            {kind, settle(kind, overlaid(inherited_by(own, inherited_), own), Spelling::keys), layer.location(), own});
        layers_.back().settings.scene = document_->file;
    } catch (const OptionError& error) {
        layer.fail(error.what());
    }
}

void Scene::find_carvings() {
    if (is_chosen(inherited_, "path") &&
        (is_chosen(inherited_, "carve") || is_chosen(inherited_, "headroom") || is_chosen(inherited_, "junctions"))) {
        try {
            Settings top = settle(Command::build, inherited_, Spelling::keys);
            top.scene = document_->file;
            top_road_ = std::make_shared<const Settings>(std::move(top));
        } catch (const OptionError& error) {
            throw Error({document_->name}, error.what());
        }
    }
    if (top_road_ && top_road_->carves) {
        carvings_.push_back({"", *top_road_});
        for (Entry& layer : layers_) {
            if (!layer.has_own_path()) {
                keep_clear_of_bed(top_road_->carving, layer.settings);
            }
        }
    }
    for (const Entry& layer : layers_) {
        if (const Settings& own = layer.settings;
            is_chosen(layer.own, "carve") && own.carves && own.has_path() && own.terrain) {
            carvings_.push_back({own.layout.name, own});
        }
    }
}

/// Names each layer that has no name. The first of a kind is named after the kind, as its command would name it, and
/// later ones are numbered.
void Scene::name_layers() {
    std::set<std::string> taken;
    for (const Entry& layer : layers_) {
        if (const std::string& name = layer.settings.layout.name; !name.empty() && !taken.insert(name).second) {
            throw Error(layer.place, "an earlier layer has this name; give each its own");
        }
    }
    std::map<Command, int> counts;
    for (Entry& layer : layers_) {
        for (std::string& name = layer.settings.layout.name; name.empty();) {
            const int number = ++counts[layer.kind];
            const std::string candidate =
                number == 1 ? std::string(name_of(layer.kind)) : fmt::format("{}_{}", name_of(layer.kind), number);
            name = taken.insert(candidate).second ? candidate : "";
        }
    }
}

}  // namespace splinecast
