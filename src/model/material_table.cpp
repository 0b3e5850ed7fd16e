#include "model/material_table.hpp"

#include <fmt/core.h>

namespace splinecast {

MaterialTable::MaterialTable(const Model& model) {
    for (const Node* node : model.nodes()) {
        for (const auto& source : node->blocks) {
            for (const Surface& surface : source->surfaces()) {
                add(surface.material.get());
            }
        }
        for (const InstanceSet& set : node->instances) {
            for (const std::size_t mesh : set.drawn_meshes()) {
                for (const Primitive& primitive : set.meshes[mesh]->primitives) {
                    add(primitive.surface.material.get());
                }
            }
        }
    }
}

void MaterialTable::add(const Material* material) {
    if (material == nullptr || material_numbers_.contains(material)) {
        return;
    }
    for (auto [known, end] = numbers_by_name_.equal_range(material->name); known != end; ++known) {
        if (*materials_[known->second] == *material) {
            material_numbers_[material] = known->second;
            return;
        }
    }
    material_numbers_[material] = materials_.size();
    numbers_by_name_.emplace(material->name, materials_.size());
    materials_.push_back(material);
    for (const Texture& texture : material->textures) {
        for (const std::shared_ptr<const Image>& image : texture.images) {
            if (image_numbers_.try_emplace(image->bytes, images_.size()).second) {
                images_.push_back(image.get());
            }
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
