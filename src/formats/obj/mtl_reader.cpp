#include "formats/obj/mtl_reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/obj/mtl_map.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

constexpr auto map_keywords = std::to_array<std::pair<std::string_view, PhongMaterial::Maps PhongMaterial::*>>({
    {"map_kd", &PhongMaterial::colour_maps},
    {"map_d", &PhongMaterial::opacity_maps},
    {"map_opacity", &PhongMaterial::opacity_maps},
    {"map_ke", &PhongMaterial::emissive_maps},
    {"map_emissive", &PhongMaterial::emissive_maps},
    {"norm", &PhongMaterial::normal_maps},
    {"map_kn", &PhongMaterial::normal_maps},
    {"map_pr", &PhongMaterial::roughness_maps},
    {"map_pm", &PhongMaterial::metal_maps},
});

constexpr auto factor_keywords = std::to_array<std::string_view>({"kd", "ke", "ns", "d", "tr", "pr", "pm"});

/// A # after a blank may start a comment, or be part of a name such as "Material #25".
std::string_view before_comment(std::string_view text) {
    return trim(text.substr(0, std::min(text.find(" #"), text.find("\t#"))));
}

}  // namespace

std::string material_name(const ObjStatements& statement) {
    return std::string(statement.rest().empty() ? "unnamed" : statement.rest());
}

MtlReader::MtlReader(const MeshReading& reading)
    : reading_(&reading),
      images_(reading.file, reading.inputs),
      converter_(reading, [this](const std::string& name) { return images_.from_file(name); }) {}

/// The name of a file, relative to the mesh. What looks like a comment is left off, unless a file is called that.
std::string MtlReader::file_named(std::string_view text, const fs::path& folder) const {
    const std::string whole = (folder / text).string();
    return before_comment(text) == text || find_beside(reading_->file, whole, reading_->inputs)
               ? whole
               : (folder / before_comment(text)).string();
}

// The statement names one file that may have spaces in its name, or several files.
void MtlReader::read_libraries(const ObjStatements& statement) {
    std::string whole = file_named(statement.rest(), {});
    if (whole.size() > 2 && whole.starts_with('"') && whole.ends_with('"')) {
        whole = whole.substr(1, whole.size() - 2);
    }
    const auto exists = [&](std::string_view name) {
        return find_beside(reading_->file, std::string(name), reading_->inputs).has_value();
    };
    if (exists(whole) || std::ranges::none_of(statement.words(), exists)) {
        read_library(whole);
        return;
    }
    for (const std::string_view name : statement.words()) {
        read_library(std::string(name));
    }
}

void MtlReader::read_library(const std::string& name) {
    if (name.empty() || !library_names_.insert(name).second) {
        return;
    }
    const fs::path& mesh = reading_->file;
    const std::optional<fs::path> file = find_beside(mesh, name, reading_->inputs);
    if (!file) {
        lacks_a_library_ = true;
        record_missing(mesh, name, reading_->inputs.diagnostics());
        reading_->inputs.diagnostics().warnings.push_back(
            {WarningKind::missing,
             fmt::format("{}: the material file '{}' was not found; put it beside the mesh", mesh.string(), name)});
        return;
    }
    const fs::path folder = file->parent_path() == mesh.parent_path()
                                ? fs::path()
                                : file->parent_path().lexically_proximate(mesh.parent_path());
    Definition* definition = nullptr;
    for (ObjStatements statement = ObjStatements::from_bytes(reading_->inputs.read(*file), file->string());
         statement.next();) {
        if (lowercase(statement.keyword()) == "newmtl") {
            const std::string material = material_name(statement);
            definition = &definitions_[material];
            names_by_spelling_.try_emplace(lowercase(before_comment(material)), material);
        } else if (definition != nullptr && !statement.words().empty()) {
            read_map(statement, folder, *definition);
            read_factor(statement, *definition);
        }
    }
}

void MtlReader::read_map(const ObjStatements& statement, const fs::path& folder, Definition& definition) const {
    const std::string keyword = lowercase(statement.keyword());
    const bool is_bump = keyword == "bump" || keyword == "map_bump";
    const auto* slot = std::ranges::find(map_keywords, keyword, [](const auto& entry) { return entry.first; });
    if (is_bump || slot != map_keywords.end()) {
        PhongMaterial::Map map = read_mtl_map(statement);
        map.image = file_named(map.image, folder);
        map.may_hold_heights = is_bump;
        (is_bump ? definition.bump_maps : definition.values.*slot->second) = {std::move(map)};
    }
}

void MtlReader::read_factor(const ObjStatements& statement, Definition& definition) const {
    const std::string keyword = lowercase(statement.keyword());
    if (std::ranges::count(factor_keywords, keyword) == 0) {
        return;
    }
    if (!std::ranges::all_of(statement.words(), [](std::string_view word) { return parse_number(word).has_value(); })) {
        reading_->inputs.diagnostics().guesses.push_back(
            fmt::format("{}, line {}: {} is passed over; give {} plain numbers, with a point for decimals",
                        statement.file(), statement.line(), quote(statement.rest()), statement.keyword()));
        return;
    }
    // One number stands for a grey.
    const auto channel = [&](std::size_t i) { return statement.float_number(i < statement.words().size() ? i : 0); };
    const glm::vec3 value{channel(0), channel(1), channel(2)};
    if (keyword == "kd" || keyword == "ke") {
        (keyword == "kd" ? definition.values.diffuse : definition.values.emissive) = value;
    } else if (keyword == "d" || keyword == "tr") {
        (keyword == "d" ? definition.dissolve : definition.transparency) = value.x;
    } else if (keyword == "pr") {
        definition.values.roughness = value.x;
    } else {
        (keyword == "ns" ? definition.values.shininess : definition.values.metallic) = value.x;
    }
}

std::string MtlReader::only_name() const {
    return definitions_.size() == 1 ? definitions_.begin()->first : "";
}

MtlReader::Definition MtlReader::definition_of(const std::string& name) const {
    const auto alike = names_by_spelling_.find(lowercase(before_comment(name)));
    const bool is_numbered = name.find('#') + 1 < name.size() && parse_number(name.substr(name.find('#') + 1));
    if (definitions_.contains(name) || (alike != names_by_spelling_.end() && !is_numbered)) {
        return definitions_.at(definitions_.contains(name) ? name : alike->second);
    }
    if (!name.empty() && !library_names_.empty() && !lacks_a_library_) {
        reading_->note(fmt::format("no material file defines {}, so it is plain grey", quote(name)));
    }
    return {};
}

std::shared_ptr<const Material> MtlReader::material(const std::string& name) {
    const auto [known, is_new] = materials_.try_emplace(name);
    if (is_new) {
        auto [values, bump_maps, dissolve, transparency] = definition_of(name);
        values.name = name;
        if (!dissolve && transparency == 1) {
            reading_->note(fmt::format("'Tr 1' in {} is taken to mean opaque; 'd 0' hides a material", quote(name)));
            transparency = 0;
        }
        values.opacity = dissolve.value_or(1 - transparency.value_or(0));
        std::ranges::copy(bump_maps, std::back_inserter(values.normal_maps));
        known->second = converter_.convert(values);
    }
    return known->second;
}

}  // namespace splinecast
