#include "formats/gltf/material_table.hpp"

#include <fmt/core.h>

#include "formats/gltf/material_json.hpp"
#include "model/layer_plan.hpp"

namespace splinecast {

MaterialTable::MaterialTable(const std::vector<Layer>& layers) {
    for (const Layer& layer : layers) {
        for (const auto& source : layer.plan().bent) {
            for (const Surface& surface : source->surfaces()) {
                add_material(surface.material.get());
            }
        }
        for (const InstanceSet& set : layer.plan().rigid) {
            for (const std::size_t mesh : set.drawn_meshes()) {
                for (const Primitive& primitive : set.meshes[mesh]->primitives) {
                    add_material(primitive.surface.material.get());
                }
            }
        }
    }
}

std::size_t MaterialTable::Table::add(Json entry) {
    const auto [known, is_new] = numbers.try_emplace(entry.dump(), entries.size());
    if (is_new) {
        entries.push_back(std::move(entry));
    }
    return known->second;
}

void MaterialTable::add_material(const Material* material) {
    if (material == nullptr || material_numbers_.contains(material)) {
        return;
    }
    Json json = Json::parse(material->json);
    visit_texture_references(json, [&](Json& reference) {
        reference["index"] = add_texture(material->textures.at(reference["index"].get<std::size_t>()));
        return true;
    });
    note_extensions(json);
    material_numbers_[material] = materials_.add(std::move(json));
}

std::size_t MaterialTable::add_texture(const Texture& texture) {
    Json json = Json::parse(texture.json);
    visit_image_references(json, [&](Json& source) {
        const Image& image = *texture.images.at(source.get<std::size_t>());
        const auto [known, is_new] = image_numbers_.try_emplace(image.bytes, images_.size());
        if (is_new) {
            images_.push_back(&image);
        }
        source = known->second;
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

void MaterialTable::note_extensions(const Json& value) {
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

std::optional<std::size_t> MaterialTable::number_of(const Material* material) const {
    return material == nullptr ? std::nullopt : std::optional(material_numbers_.at(material));
}

std::string MaterialTable::image_file(const std::string& stem, std::size_t image) const {
    return fmt::format("{}_{}.{}", stem, image, images_[image]->extension);
}

}  // namespace splinecast
