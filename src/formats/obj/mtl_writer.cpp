#include "formats/obj/mtl_writer.hpp"

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/common/phong_material.hpp"
#include "formats/common/text_output.hpp"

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

std::string factor_lines(const Material& material) {
    return colour_line("Kd", material.colour) + colour_line("Ke", material.emissive) +
           fmt::format("Ns {:.6g}\nd {:.6g}\nillum 2\n", shininess_of_roughness(material.roughness),
                       material.alpha_mode == AlphaMode::blend ? material.colour.a : 1);
}

}  // namespace

MtlLibrary::MtlLibrary(const MaterialTable& table, const std::string& stem) {
    const ObjMaterial plain;
    std::set<std::string> names{plain.name};
    for (const Material* material : table.materials()) {
        const TextureMap colour = material->colour_map.value_or(TextureMap{});
        materials.push_back({unique_name(*material, names), colour.uv_set, plain.uv_transform * colour.uv_transform});
        text += fmt::format("newmtl {}\n{}", materials.back().name, factor_lines(*material));
        const auto add_map = [&](const char* keyword, const std::optional<TextureMap>& map) {
            if (map) {
                const std::size_t image = table.number_of(*material->textures.at(map->texture).images.front());
                images.insert(image);
                text += fmt::format("{} {}\n", keyword, table.image_file(stem, image));
            }
        };
        add_map("map_Kd", material->colour_map);
        if (material->alpha_mode != AlphaMode::opaque) {
            add_map("map_d", material->colour_map);
        }
        add_map("map_Ke", material->emissive_map);
        add_map("map_Bump", material->normal_map);
        text += '\n';
    }
    materials.push_back(plain);
    text += fmt::format("newmtl {}\nKd 0.8 0.8 0.8\n", plain.name);
}

}  // namespace splinecast
