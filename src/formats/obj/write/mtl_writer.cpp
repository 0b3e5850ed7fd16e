#include "formats/obj/write/mtl_writer.hpp"

#include <fmt/format.h>

#include "core/words.hpp"
#include "formats/common/text_output.hpp"
#include "formats/gltf/material_json.hpp"
#include "formats/materials/phong_material.hpp"

namespace splinecast {
namespace {

std::string colour_line(const char* keyword, const Vec3& colour) {
    return fmt::format("{} {:.6g} {:.6g} {:.6g}\n", keyword, colour.r, colour.g, colour.b);
}

std::string unique_name(const Material& material, std::set<std::string>& taken) {
    std::string base = on_one_line(std::string(trim(material.name)));
    base = base.empty() ? "material" : base;
    std::string name = base;
    for (int copy = 2; !taken.insert(name).second; ++copy) {
        name = fmt::format("{}_{}", base, copy);
    }
    return name;
}

/// A roughness or a metal that is only a factor for a map would mislead by itself.
std::string factor_lines(const Material& material) {
    return colour_line("Kd", material.colour) + colour_line("Ke", material.emissive * material.emissive_strength) +
           fmt::format("Ns {:.6g}\nd {:.6g}\nillum 2\n", shininess_of_roughness(material.roughness),
                       material.alpha_mode == AlphaMode::blend ? material.colour.a : 1) +
           (material.metal_rough_map || material.metallic == 0
                ? ""
                : fmt::format("Pr {:.6g}\nPm {:.6g}\n", material.roughness, material.metallic));
}

std::string clamp_option(const Texture& texture) {
    return texture.sampler.wraps == std::array{Wrap::clamp, Wrap::clamp} ? "-clamp on " : "";
}

}  // namespace

MtlLibrary::MtlLibrary(const MaterialTable& table, std::string stem) : table_(&table), stem_(std::move(stem)) {
    const ObjMaterial plain;
    std::set<std::string> names{plain.name};
    for (const Material* material : table.materials()) {
        const TextureMap colour = material->colour_map.value_or(TextureMap{});
        materials.push_back({unique_name(*material, names), colour.uv_set, plain.uv_transform * colour.uv_transform});
        text += fmt::format("newmtl {}\n{}", materials.back().name, factor_lines(*material));
        add_map("map_Kd", *material, material->colour_map);
        add_opacity_map(*material);
        add_map("map_Ke", *material, material->emissive_map);
        add_map(material->normal_scale == 1 ? "map_Bump" : fmt::format("map_Bump -bm {:.6g}", material->normal_scale),
                *material, material->normal_map);
        text += '\n';
    }
    materials.push_back(plain);
    text += fmt::format("newmtl {}\nKd 0.8 0.8 0.8\n", plain.name);
}

void MtlLibrary::add_map(std::string_view keyword, const Material& material, const std::optional<TextureMap>& map) {
    if (map) {
        const Texture& texture = material.textures.at(map->texture);
        const std::size_t image = table_->number_of(*texture.images.front());
        images.insert(image);
        text += fmt::format("{} {}{}\n", keyword, clamp_option(texture), table_->image_file(stem_, image));
    }
}

void MtlLibrary::add_opacity_map(const Material& material) {
    if (material.alpha_mode == AlphaMode::opaque || !material.colour_map) {
        return;
    }
    const Texture& texture = material.textures.at(material.colour_map->texture);
    const std::optional<double> cutoff = material.alpha_mode == AlphaMode::mask
                                             ? std::optional(material.alpha_cutoff / material.colour.a)
                                             : std::nullopt;
    const auto [known, is_new] = opacity_maps.try_emplace({table_->number_of(*texture.images.front()), cutoff});
    if (is_new) {
        known->second = {fmt::format("{}_opacity{}.png", stem_, opacity_maps.size() - 1),
                         opacity_png(*texture.images.front(), cutoff)};
    }
    if (!known->second.bytes.empty()) {
        text += fmt::format("map_d {}{}\n", clamp_option(texture), known->second.name);
    }
}

std::string what_mtl_loses(const MaterialTable& table) {
    std::set<std::string> lost;
    for (const Material* material : table.materials()) {
        const std::array maps{material->colour_map, material->normal_map, material->emissive_map};
        const TextureMap colour = material->colour_map.value_or(TextureMap{});
        if (material->metal_rough_map) {
            lost.insert("roughness and metal maps");
        }
        if (std::ranges::any_of(maps, [&](const std::optional<TextureMap>& map) {
                return map && (map->uv_set != colour.uv_set || map->uv_transform != colour.uv_transform);
            })) {
            lost.insert("the tiling of maps that differ from the colour's");
        }
        const Json json = material_as_gltf(*material);
        if (json.contains("occlusionTexture")) {
            lost.insert("occlusion maps");
        }
        for (const auto& extension : member_or_null(json, "extensions").items()) {
            lost.insert(extension.key());
        }
    }
    lost.erase("KHR_materials_emissive_strength");
    return fmt::format("{}", fmt::join(lost, ", "));
}

}  // namespace splinecast
