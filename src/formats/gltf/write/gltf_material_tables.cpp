#include "formats/gltf/write/gltf_material_tables.hpp"

#include "formats/gltf/material_json.hpp"

namespace splinecast {

GltfMaterialTables::GltfMaterialTables(const MaterialTable& table) : table_(&table) {
    for (const Material* material : table.materials()) {
        numbers_.push_back(add_material(*material));
    }
}

std::optional<std::size_t> GltfMaterialTables::number_of(const Material* material) const {
    const std::optional<std::size_t> number = table_->number_of(material);
    return number ? std::optional(numbers_[*number]) : std::nullopt;
}

std::size_t GltfMaterialTables::Table::add(Json entry) {
    const auto [known, is_new] = numbers.try_emplace(entry.dump(), entries.size());
    if (is_new) {
        entries.push_back(std::move(entry));
    }
    return known->second;
}

std::size_t GltfMaterialTables::add_material(const Material& material) {
    Json json = material_as_gltf(material);
    visit_texture_references(json, [&](Json& reference) {
        reference["index"] = add_texture(material.textures.at(reference["index"].get<std::size_t>()));
        return true;
    });
    note_extensions(json);
    return materials_.add(std::move(json));
}

std::size_t GltfMaterialTables::add_texture(const Texture& texture) {
    Json json = texture_as_gltf(texture);
    visit_image_references(json, [&](Json& source) {
        source = table_->number_of(*texture.images.at(source.get<std::size_t>()));
        return true;
    });
    note_extensions(json);
    if (!json.contains("source")) {
        // With no plain image to fall back on, a reader must know the extension that has one.
        for (const auto& extension : member_or_null(json, "extensions").items()) {
            required_.insert(extension.key());
        }
    }
    if (json.contains("sampler")) {
        json["sampler"] = samplers_.add(json["sampler"]);
    }
    return textures_.add(std::move(json));
}

void GltfMaterialTables::note_extensions(const Json& value) {
    if (!value.is_structured()) {
        return;
    }
    for (const auto& [key, member] : value.items()) {
        if (key == "extensions" && member.is_object()) {
            for (const auto& extension : member.items()) {
                used_.insert(extension.key());
            }
        }
        if (key != "extras") {
            note_extensions(member);
        }
    }
}

}  // namespace splinecast
