// Finds an FBX file's far vertices, hidden models, groups of levels of detail and textures.
#include <set>

#include "core/words.hpp"
#include "formats/assimp/file_survey.hpp"
#include "formats/fbx/fbx_document.hpp"

namespace splinecast {
namespace {

/// The numbers of each of an object's properties, by its name. A `P` record has a name, three words on its type, and
/// then its values.
std::map<std::string, std::vector<double>> fbx_properties(const FbxDocument& document, const FbxRecord& object) {
    constexpr std::size_t first_value = 4;
    std::map<std::string, std::vector<double>> properties;
    for (const FbxRecord& property : object.child("Properties70").children) {
        const std::vector<std::string> words = document.words(property);
        for (std::size_t i = first_value; i < words.size(); ++i) {
            properties[words.front()].push_back(parse_number(words[i]).value_or(0));
        }
    }
    return properties;
}

double metres_per_fbx_unit(const FbxDocument& document) {
    constexpr double centimetres_per_metre = 100;
    const std::vector<double> factor =
        fbx_properties(document, document.root.child("GlobalSettings"))["UnitScaleFactor"];
    return (factor.empty() ? 1 : factor.front()) / centimetres_per_metre;
}

SurveyedModel survey_model(const FbxDocument& document, const FbxRecord& record, double unit, ExactNumbers& numbers) {
    SurveyedModel model;
    for (const auto& [name, values] : fbx_properties(document, record)) {
        const bool is_length = name.ends_with("Translation") || name.ends_with("Pivot") || name.ends_with("Offset");
        if (is_length || name.ends_with("Scaling")) {
            std::ranges::for_each(values, [&](double value) { numbers.remember(is_length ? value * unit : value); });
        }
        model.is_hidden = model.is_hidden || ((name == "Visibility" || name == "Show") && values.front() == 0);
    }
    return model;
}

/// The ids of objects that give a trait to the model that they are connected to.
struct FbxTraits {
    std::set<std::string> detail_groups;
    std::set<std::string> faces;  // To Assimp, a line's segments are faces too.
};

/// An object starts with its id, its name and its subclass. Assimp makes no node for a rig's effectors.
FbxTraits survey_objects(const FbxDocument& document, FileSurvey& survey) {
    const double unit = metres_per_fbx_unit(document);
    survey.numbers.remember(unit);
    survey.models["0"];
    FbxTraits traits;
    for (const FbxRecord& object : document.root.child("Objects").children) {
        const bool is_wanted = object.name == "Model" || object.name == "NodeAttribute" || object.name == "Geometry";
        const std::vector<std::string> words = is_wanted ? document.words(object) : std::vector<std::string>();
        if (words.size() < 3 || words[2] == "IKEffector" || words[2] == "FKEffector") {
            continue;
        }
        if (object.name == "Model") {
            SurveyedModel& model = survey.models[words[0]] = survey_model(document, object, unit, survey.numbers);
            model.name = words[1];
            model.holds_detail_levels = words[2] == "LodGroup";
        } else if (words[2] == "LodGroup") {
            traits.detail_groups.insert(words[0]);
        } else if (document.array_length(object.child(words[2] == "Line" ? "PointsIndex" : "PolygonVertexIndex")) > 0) {
            traits.faces.insert(words[0]);
        }
    }
    return traits;
}

/// A connection is "OO", a child's id and its parent's.
void survey_connections(const FbxDocument& document, const FbxTraits& traits, FileSurvey& survey) {
    for (const FbxRecord& connection : document.root.child("Connections").children) {
        const std::vector<std::string> words = document.words(connection);
        if (words.size() >= 3 && words[0] == "OO" && survey.models.contains(words[2])) {
            SurveyedModel& parent = survey.models[words[2]];
            parent.holds_detail_levels = parent.holds_detail_levels || traits.detail_groups.contains(words[1]);
            parent.has_faces = parent.has_faces || traits.faces.contains(words[1]);
            if (survey.models.contains(words[1])) {
                parent.children.push_back(words[1]);
            }
        }
    }
}

/// A model that no chain of connections joins to the root is not in the scene.
std::vector<std::string> names_with_faces(const std::map<std::string, SurveyedModel>& models) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (std::vector<std::string> waiting = models.at("0").children; !waiting.empty();) {
        const SurveyedModel& model = models.at(waiting.back());
        const bool is_new = seen.insert(waiting.back()).second;
        waiting.pop_back();
        if (is_new) {
            waiting.insert(waiting.end(), model.children.begin(), model.children.end());
        }
        if (is_new && model.has_faces) {
            names.push_back(model.name);
        }
    }
    return names;
}

/// Gives whether any vertices got stand-ins. Only a geometry's `Vertices` are positions: a shape's are small changes.
bool stand_in_vertices(const FbxDocument& document, FbxRecord& parent, ExactNumbers& numbers) {
    bool has_changed = false;
    for (FbxRecord& record : parent.children) {
        if (record.name != "Vertices" || parent.name != "Geometry") {
            has_changed = stand_in_vertices(document, record, numbers) || has_changed;
        } else if (std::vector<double> coordinates = document.array(record); numbers.stand_in(coordinates)) {
            record.new_array = std::move(coordinates);
            has_changed = true;
        }
    }
    return has_changed;
}

/// Assimp reads only a texture's relative name, which some exporters leave out. Gives whether any was added.
bool add_relative_names(const FbxDocument& document, FbxRecord& objects) {
    bool has_changed = false;
    for (FbxRecord& object : objects.children) {
        const std::vector<std::string> names = document.words(object.child("RelativeFilename"));
        if (object.name == "Texture" && (names.empty() || names.front().empty()) &&
            !object.child("FileName").name.empty()) {
            std::erase_if(object.children, [](const FbxRecord& child) { return child.name == "RelativeFilename"; });
            FbxRecord relative = object.child("FileName");
            relative.name = "RelativeFilename";
            object.children.push_back(std::move(relative));
            has_changed = true;
        }
    }
    return has_changed;
}

}  // namespace

FileSurvey survey_fbx(std::string bytes, const std::string& file) {
    FileSurvey survey;
    FbxDocument document(bytes, file);
    survey_connections(document, survey_objects(document, survey), survey);
    survey.names_with_faces = names_with_faces(survey.models);
    const std::vector<std::string> creator = document.words(document.root.child("FBXHeaderExtension").child("Creator"));
    survey.is_from_blender = !creator.empty() && creator.front().starts_with("Blender");
    survey.has_turned_textures =
        std::ranges::any_of(document.root.child("Objects").children, [&](const FbxRecord& object) {
            return object.name == "Texture" && std::ranges::any_of(fbx_properties(document, object)["Rotation"],
                                                                   [](double angle) { return angle != 0; });
        });
    bool has_changed = false;
    for (FbxRecord& section : document.root.children) {
        if (section.name == "Objects") {
            has_changed = stand_in_vertices(document, section, survey.numbers) || has_changed;
            has_changed = add_relative_names(document, section) || has_changed;
        }
    }
    survey.bytes = has_changed ? document.rewritten() : std::move(bytes);
    return survey;
}

}  // namespace splinecast
