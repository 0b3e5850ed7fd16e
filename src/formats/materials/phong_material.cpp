#include "formats/materials/phong_material.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "core/words.hpp"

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

/// Gives the material a texture of this image, laid as `map` says. Nothing if either is null.
std::optional<TextureMap> add_map(const PhongMaterial::Map* map, SharedImage image, Material& material) {
    if (map == nullptr || !image) {
        return std::nullopt;
    }
    material.uv_sets = std::max(material.uv_sets, map->uv_set + 1);
    material.textures.push_back({{std::move(image)}, map->sampler});
    // Our V runs down the image, so it is 1 less the file's, before the transform and after.
    const glm::dmat3 transform(map->scale.x, 0, 0, 0, map->scale.y, 0, map->offset.x, 1 - map->scale.y - map->offset.y,
                               1);
    return TextureMap{material.textures.size() - 1, map->uv_set, transform};
}

}  // namespace

PhongConverter::Found PhongConverter::first_found(const PhongMaterial::Maps& maps) const {
    for (const PhongMaterial::Map& map : maps) {
        if (SharedImage image = images_(map.image)) {
            return {&map, std::move(image)};
        }
    }
    return {};
}

void PhongConverter::check_laid_alike(const Found& first, const Found& second) const {
    const auto laying = [](const Found& found) {
        return std::tie(found.map->uv_set, found.map->scale, found.map->offset);
    };
    if (first.image && second.image && laying(first) != laying(second)) {
        reading_->inputs.diagnostics().warnings.push_back(
            {WarningKind::doubt,
             fmt::format("{}: the textures {} and {} are tiled differently, but become one, which is tiled as the "
                         "first; give both the same scale, offset and UV set",
                         reading_->file.string(), quote(first.map->image), quote(second.map->image))});
    }
}

void PhongConverter::set_colour(const PhongMaterial& phong, Material& material) {
    const Found colour = first_found(phong.colour_maps);
    const Found opacity = first_found(phong.opacity_maps);
    Cutout cutout{colour.image};
    if (opacity.image) {
        check_laid_alike(colour, opacity);
        cutout = packer_.with_opacity(colour.image, {opacity.image, opacity.map->channel});
        if (!cutout.is_whole) {
            reading_->note(fmt::format("the opacity map {} is left out; save it and the colour as PNG or JPEG",
                                       quote(opacity.map->image)));
        }
    } else if (colour.image && packer_.has_holes(colour.image)) {
        cutout.mode = AlphaMode::mask;
        reading_->note(fmt::format(
            "the texture {} has clear parts, which are taken as holes; save it without alpha if they are not",
            quote(colour.map->image)));
    }
    material.colour_map = add_map(colour.image ? colour.map : opacity.map, cutout.image, material);
    material.colour = {tint(phong.diffuse, colour.image != nullptr), unit_range(phong.opacity)};
    material.alpha_mode = cutout.mode;
    if (phong.opacity <= 0 && cutout.mode != AlphaMode::opaque) {
        material.colour.a = 1;  // The map is meant to replace a value that would leave nothing to see.
    } else if (phong.opacity < 1) {
        material.alpha_mode = AlphaMode::blend;
    }
}

void PhongConverter::set_normals(const PhongMaterial& phong, Material& material) {
    const Found normals = first_found(phong.normal_maps);
    if (!normals.image) {
        return;
    }
    const ReliefMap relief = packer_.relief_of(normals.image);
    if (relief == ReliefMap::heights || (relief == ReliefMap::colours && normals.map->may_hold_heights)) {
        reading_->note(fmt::format("the bump map {} holds heights, and is left out; bake it to a normal map",
                                   quote(normals.map->image)));
        return;
    }
    material.normal_map = add_map(normals.map, normals.image, material);
    material.normal_scale = normals.map->strength;
}

// A map replaces its value, as it does in the programs that write these.
void PhongConverter::set_roughness_and_metal(const PhongMaterial& phong, Material& material) {
    material.metallic = unit_range(phong.metallic);
    material.roughness = phong.roughness ? unit_range(*phong.roughness) : roughness_of_shininess(phong.shininess);
    const Found rough = first_found(phong.roughness_maps);
    const Found metal = first_found(phong.metal_maps);
    if (!rough.image && !metal.image) {
        return;
    }
    check_laid_alike(rough, metal);
    const auto values = [](const Found& found) {
        return ValueImage{found.image, found.image ? found.map->channel : std::nullopt};
    };
    material.metal_rough_map =
        add_map(rough.image ? rough.map : metal.map, packer_.metal_rough(values(rough), values(metal)), material);
    if (!material.metal_rough_map) {
        reading_->note(fmt::format("the roughness and metal maps of {} are left out; save them as PNG or JPEG",
                                   quote(phong.name)));
        return;
    }
    material.roughness = rough.image ? 1 : material.roughness;
    material.metallic = metal.image ? 1 : material.metallic;
}

std::shared_ptr<const Material> PhongConverter::convert(const PhongMaterial& phong) {
    if ((phong.name.empty() || phong.name == PhongMaterial::placeholder_name) && phong.colour_maps.empty()) {
        return nullptr;
    }
    Material material{.name = phong.name, .double_sided = phong.double_sided};
    set_colour(phong, material);
    set_normals(phong, material);
    const Found emissive = first_found(phong.emissive_maps);
    material.emissive_map = add_map(emissive.map, emissive.image, material);
    set_roughness_and_metal(phong, material);

    constexpr float least_glow = 0.01F;
    const float brightest = std::max({1.0F, phong.emissive.r, phong.emissive.g, phong.emissive.b});
    material.emissive_strength = std::isfinite(brightest) ? brightest : 1;
    if (const glm::vec3 glow = tint(phong.emissive / brightest, material.emissive_map.has_value());
        glm::any(glm::greaterThanEqual(glow, glm::vec3(least_glow)))) {
        material.emissive = glow;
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
