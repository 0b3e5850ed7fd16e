// Finds a DAE file's far vertices, the numbers of its transforms, and links that lead nowhere.
#include <sstream>

#include <fmt/format.h>

#include "core/words.hpp"
#include "formats/assimp/dae_links.hpp"
#include "formats/assimp/file_survey.hpp"
#include "formats/common/xml_document.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

std::vector<double> dae_numbers(std::string_view text) {
    std::vector<double> numbers;
    for (text = trim(text); !text.empty();) {
        const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
        numbers.push_back(parse_number(word).value_or(0));
        text = trim(text.substr(word.size()));
    }
    return numbers;
}

/// Gives whether the mesh's positions got stand-ins.
bool stand_in_mesh(pugi::xml_node mesh, ExactNumbers& numbers) {
    const std::string_view link =
        mesh.child("vertices").find_child_by_attribute("input", "semantic", "POSITION").attribute("source").value();
    const pugi::xml_node source = mesh.find_child_by_attribute("source", "id", link.empty() ? "" : link.data() + 1);
    const pugi::xml_node accessor = source.child("technique_common").child("accessor");
    pugi::xml_text array = source.child("float_array").text();
    std::vector<double> coordinates = dae_numbers(array.get());
    if (accessor.attribute("stride").as_int() != 3 || accessor.attribute("offset").as_int() != 0 ||
        !numbers.stand_in(coordinates)) {
        return false;
    }
    return array.set(fmt::format("{}", fmt::join(coordinates, " ")).c_str());
}

}  // namespace

FileSurvey survey_dae(std::string bytes, const std::string& file) {
    FileSurvey survey{decode_text(std::move(bytes), file)};
    const XmlDocument document(survey.bytes, file, "COLLADA");
    const pugi::xml_node root = document.root();
    survey.numbers.remember(root.child("asset").child("unit").attribute("meter").as_double(1));
    for (const pugi::xpath_node& step : root.select_nodes("//node/*[self::matrix or self::translate or self::scale]")) {
        std::ranges::for_each(dae_numbers(step.node().text().get()),
                              [&](double number) { survey.numbers.remember(number); });
    }
    survey.is_from_blender =
        whole_text(root.child("asset").child("contributor").child("authoring_tool")).starts_with("Blender");
    survey.had_morphs = remove_morphs(root);
    survey.doubt = broken_link_doubt(document, file);
    bool has_changed = survey.had_morphs;
    for (const pugi::xpath_node& mesh : root.select_nodes("library_geometries/geometry/mesh")) {
        has_changed = stand_in_mesh(mesh.node(), survey.numbers) || has_changed;
    }
    if (has_changed) {
        std::ostringstream text;
        root.print(text, "", pugi::format_raw);
        survey.bytes = std::move(text).str();
    }
    return survey;
}

}  // namespace splinecast
