#include "formats/common/phong_material.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace splinecast {
namespace {

constexpr double greatest_shininess = 1000;

/// Clamps a value to between 0 and 1. NaN becomes 0.
float unit_range(float value) {
    return value >= 0 ? std::min(value, 1.0F) : 0;
}

/// The factor for a colour, which is white for a grey or black beside a texture. Exporters mean the texture to replace
/// such a colour, where our materials would multiply the two.
glm::vec3 tint(const glm::vec3& colour, bool is_textured) {
    if (is_textured && colour.r == colour.g && colour.g == colour.b) {
        return glm::vec3(1);
    }
    return {unit_range(colour.r), unit_range(colour.g), unit_range(colour.b)};
}

std::optional<TextureMap> add_first_map(const PhongMaterial::Maps& maps, const ImageSource& images,
                                        Material& material) {
    for (const auto& [name, uv_set] : maps) {
        if (std::shared_ptr<const Image> image = images(name)) {
            material.uv_sets = std::max(material.uv_sets, uv_set + 1);
            material.textures.push_back({{std::move(image)}});
            return TextureMap{material.textures.size() - 1, uv_set};
        }
    }
    return std::nullopt;
}

}  // namespace

std::shared_ptr<const Material> material_from_phong(const PhongMaterial& phong, const ImageSource& images) {
    if ((phong.name.empty() || phong.name == PhongMaterial::placeholder_name) && phong.colour_maps.empty()) {
        return nullptr;
    }
    Material material{
        .name = phong.name,
        .metallic = unit_range(phong.metallic),
        .roughness = phong.roughness > 0 ? unit_range(phong.roughness) : roughness_of_shininess(phong.shininess),
        .double_sided = phong.double_sided};
    material.colour_map = add_first_map(phong.colour_maps, images, material);
    material.normal_map = add_first_map(phong.normal_maps, images, material);
    material.emissive_map = add_first_map(phong.emissive_maps, images, material);
    material.colour = {tint(phong.diffuse, material.colour_map.has_value()), unit_range(phong.opacity)};

    constexpr float least_glow = 0.01F;
    if (const glm::vec3 glow = tint(phong.emissive, material.emissive_map.has_value());
        glm::any(glm::greaterThanEqual(glow, glm::vec3(least_glow)))) {
        material.emissive = glow;
    }
    if (phong.opacity < 1) {
        material.alpha_mode = AlphaMode::blend;
    } else if (material.colour_map && phong.has_opacity_map) {
        material.alpha_mode = AlphaMode::mask;
    }
    return std::make_shared<const Material>(std::move(material));
}

double roughness_of_shininess(double shininess) {
    return shininess > 0 ? 1 - std::sqrt(std::min(1.0, shininess / greatest_shininess)) : 1;
}

double shininess_of_roughness(double roughness) {
    return greatest_shininess * (1 - roughness) * (1 - roughness);
}

}  // namespace splinecast
