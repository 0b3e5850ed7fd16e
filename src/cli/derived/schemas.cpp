// The JSON Schemas of path and scene files, so that editors can complete their keys.
#include "cli/derived/derived.hpp"
#include "core/names.hpp"
#include "formats/common/json_document.hpp"
#include "formats/json/path_json.hpp"
#include "options/option_table.hpp"
#include "path/points/piece_shapes.hpp"
#include "scene/scene.hpp"

namespace splinecast {
namespace {

using Kind = ValueType::Kind;

Json reference(const char* name) {
    return {{"$ref", std::string("#/definitions/") + name}};
}

Json list_of(const Json& item) {
    return {{"type", "array"}, {"items", item}};
}

Json any_of(const std::vector<Json>& choices) {
    return choices.size() == 1 ? choices.front() : Json{{"anyOf", choices}};
}

Json one_of_words(Words words) {
    return {{"enum", std::vector<std::string>(words.begin(), words.end())}};
}

Json object_of(Json properties, const std::vector<std::string>& required) {
    for (const char* key : {"name", "extras", "$schema"}) {
        properties.emplace(key, true);
    }
    return {{"type", "object"}, {"properties", properties}, {"required", required}, {"additionalProperties", false}};
}

Json numbers_schema(const ValueType& type) {
    Json number{{"type", type.kind == Kind::whole ? "integer" : "number"},
                {type.range.above_least ? "exclusiveMinimum" : "minimum", type.range.least},
                {"maximum", type.range.most}};
    if (type.most == any_count) {
        return any_of({number, list_of(number)});
    }
    const Json text{{"type", "string"}};
    number = type.distances > 0 ? any_of({number, text}) : number;
    std::vector<Json> forms(type.fewest == 1 || type.distances > 0 ? 1 : 0, type.fewest == 1 ? number : text);
    for (const std::size_t count : type.most > 1 ? std::set{type.fewest, type.most} : std::set<std::size_t>()) {
        forms.push_back(list_of(number));
        forms.back()["minItems"] = forms.back()["maxItems"] = count;
    }
    return any_of(forms);
}

Json value_schema(const ValueType& type) {
    const Json text{{"type", "string"}};
    switch (type.kind) {
        case Kind::flag:
            return {{"type", "boolean"}};
        case Kind::numbers:
        case Kind::whole:
            return numbers_schema(type);
        case Kind::choice:
            return one_of_words(type.words);
        case Kind::text:
            if (type.fewest > 1) {
                return any_of({text, numbers_schema(takes::numbers("", type.fewest, type.most))});
            }
            return any_of({text, type.most == 1 ? Json{{"type", "integer"}} : list_of(text)});
        case Kind::mesh:
            return any_of({text, reference("mesh")});
        case Kind::path:
            return any_of({text, reference("path")});
        default:
            return any_of({text});
    }
}

Json properties_of(const std::vector<const Option*>& options) {
    const Json nothing{{"type", "null"}};
    Json properties = Json::object();
    for (const Option* option : options) {
        Json one = value_schema(option->type);
        if (option->name == "path") {
            one["anyOf"].push_back(list_of(reference("path")));
        }
        Json& property = properties[key_of(*option)] =
            option->repeats ? any_of({one, list_of(one), nothing}) : any_of({one, nothing});
        property["description"] = std::string(option->help) +
                                  (option->fallback.empty() ? "" : " (default: " + std::string(option->fallback) + ")");
    }
    return properties;
}

Json piece_schema() {
    std::vector<Json> pieces;
    for (std::size_t type = 0; type < names::piece_types.size(); ++type) {
        Json properties{{"type", {{"const", names::piece_types.at(type)}}}};
        std::vector<std::string> required{"type"};
        for (const PieceKey& key : keys_of(static_cast<PieceType>(type))) {
            properties[std::string(key.name)] =
                numbers_schema(takes::number("", key.rule == PieceKey::Rule::above_zero ? positive : Range{}));
            required.insert(required.end(), key.required ? 1 : 0, std::string(key.name));
        }
        pieces.push_back(object_of(properties, required));
    }
    return any_of(pieces);
}

Json version_schema(int newest) {
    return numbers_schema(takes::whole(1, newest));
}

Json path_schema() {
    const Json vector = numbers_schema(takes::numbers("", 2, 3));
    Json point = Json::object();
    for (const PointKey& key : point_keys) {
        point[std::string(key.name)] =
            key.most == 0 ? value_schema(takes::nothing) : numbers_schema(takes::numbers("", key.fewest, key.most));
        point[std::string(key.name)]["description"] = key.help;
    }
    const Json points = list_of(any_of({vector, object_of(point, {"position"})}));
    Json properties = properties_of({find_option("closed"), find_option("interpolation"), find_option("frame")});
    properties.update(
        {{"version", version_schema(path_format_version)}, {"points", points}, {"pieces", list_of(piece_schema())}});
    properties["linear_roll"] = value_schema(takes::nothing);
    properties["linear_roll"]["description"] = "Change roll at an even rate from point to point, with no easing";
    return any_of({object_of(properties, {}), points});
}

Json scene_schema() {
    std::vector<Json> layers;
    for (const CommandHelp& command : commands) {
        if (generators.has(command.command)) {
            Json properties{{"kind", {{"const", command.name}, {"description", command.summary}}}};
            properties.update(properties_of(scene_options(command.command)));
            layers.push_back(object_of(properties, {"kind"}));
        }
    }
    Json top = properties_of(scene_options(Command::build));
    top.update({{"version", version_schema(scene_format_version)}, {"layers", list_of(any_of(layers))}});
    Json mesh = properties_of(own_mesh_options());
    mesh["file"] = value_schema(takes::file());
    Json schema = object_of(top, {"layers"});
    schema["definitions"] = {{"path", path_schema()}, {"mesh", object_of(mesh, {"file"})}};
    return schema;
}

std::string schema_text(const char* name, const Json& body) {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", std::string("A splinecast ") + name}};
    schema.update(body);
    return schema.dump(2) + '\n';
}

}  // namespace

std::string path_schema_text() {
    return schema_text("path", path_schema());
}

std::string scene_schema_text() {
    return schema_text("scene", scene_schema());
}

}  // namespace splinecast
