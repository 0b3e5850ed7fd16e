#include "formats/obj/mtl_reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/words.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

/// Leaves out the options before a texture's name, and makes the name relative to the mesh.
std::string texture_name(const ObjStatements& statement, const fs::path& library_folder) {
    const std::vector<std::string_view>& words = statement.words();
    std::size_t first = 0;
    while (first + 2 < words.size() && words[first].starts_with('-')) {
        first += 2;  // Every option has one value, and some have more numbers.
        while (first + 1 < words.size() && parse_number(words[first])) {
            ++first;
        }
    }
    std::string_view name = statement.rest();
    name.remove_prefix(words.empty() ? 0 : static_cast<std::size_t>(words[first].data() - name.data()));
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) {
        name = name.substr(1, name.size() - 2);
    }
    return (library_folder / name).string();
}

/// A statement that holds anything but numbers, such as a spectral colour, is passed over.
void read_factor(const ObjStatements& statement, PhongMaterial& material) {
    if (!std::ranges::all_of(statement.words(), [](std::string_view word) { return parse_number(word).has_value(); })) {
        return;
    }
    // One number stands for a grey.
    const auto channel = [&](std::size_t i) { return statement.float_number(i < statement.words().size() ? i : 0); };
    const glm::vec3 value{channel(0), channel(1), channel(2)};
    const std::string_view keyword = statement.keyword();
    if (keyword == "Kd" || keyword == "kd") {
        material.diffuse = value;
    } else if (keyword == "Ke" || keyword == "ke") {
        material.emissive = value;
    } else if (keyword == "Ns" || keyword == "ns") {
        material.shininess = value.x;
    } else if (keyword == "d" || keyword == "Tr") {
        material.opacity = keyword == "d" ? value.x : 1 - value.x;
    } else if (keyword == "Pr") {
        material.roughness = value.x;
    } else if (keyword == "Pm") {
        material.metallic = value.x;
    }
}

}  // namespace

std::string material_name(const ObjStatements& statement) {
    return std::string(statement.rest().empty() ? "unnamed" : statement.rest());
}

// The statement names one file that may have spaces in its name, or several files.
void MtlReader::read_libraries(const ObjStatements& statement) {
    const std::string whole(statement.rest());
    const auto exists = [&](std::string_view name) {
        return find_beside(mesh_, std::string(name), *inputs_).has_value();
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
    const std::optional<fs::path> file = find_beside(mesh_, name, *inputs_);
    if (!file) {
        inputs_->diagnostics().files_missed.push_back(mesh_.parent_path() / name);
        inputs_->diagnostics().warnings.push_back(
            {WarningKind::missing,
             fmt::format("{}: the material file '{}' was not found; put it beside the mesh", mesh_.string(), name)});
        return;
    }
    const fs::path folder = file->parent_path() == mesh_.parent_path()
                                ? fs::path()
                                : file->parent_path().lexically_proximate(mesh_.parent_path());
    for (ObjStatements statement(inputs_->read_text(*file), file->string()); statement.next();) {
        if (lowercase(statement.keyword()) == "newmtl") {
            last_name_ = material_name(statement);
        } else if (!last_name_.empty() && !statement.words().empty()) {
            read_map(statement, folder, definitions_[last_name_]);
            read_factor(statement, definitions_[last_name_].values);
        }
    }
}

void MtlReader::read_map(const ObjStatements& statement, const fs::path& folder, Definition& definition) {
    const std::string keyword = lowercase(statement.keyword());
    if (keyword.front() != statement.keyword().front() && keyword != "norm") {
        return;
    }
    const auto named = [&] { return PhongMaterial::Maps{{texture_name(statement, folder)}}; };
    if (keyword == "map_kd") {
        definition.values.colour_maps = named();
    } else if (keyword == "map_ke" || keyword == "map_emissive") {
        definition.values.emissive_maps = named();
    } else if (keyword == "norm" || keyword == "map_kn") {
        definition.values.normal_maps = named();
    } else if (keyword == "bump" || keyword == "map_bump") {
        definition.bump_maps = named();
    } else if (keyword == "map_d") {
        definition.values.has_opacity_map = true;
    }
}

std::shared_ptr<const Material> MtlReader::material(const std::string& name) {
    const auto [known, is_new] = materials_.try_emplace(name);
    if (is_new) {
        auto& [values, bump_maps] = definitions_[name];
        values.name = name;
        std::ranges::copy(bump_maps, std::back_inserter(values.normal_maps));
        known->second = material_from_phong(values, [&](const std::string& image) { return images_.from_file(image); });
    }
    return known->second;
}

}  // namespace splinecast
