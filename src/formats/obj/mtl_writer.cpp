#include "formats/obj/mtl_writer.hpp"

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/common/text_output.hpp"
#include "formats/gltf/material_json.hpp"

namespace splinecast {
namespace {

std::string colour_line(const char* keyword, const Json& colour, double fallback) {
    return fmt::format("{} {:.6g} {:.6g} {:.6g}\n", keyword, item_or(colour, 0, fallback), item_or(colour, 1, fallback),
                       item_or(colour, 2, fallback));
}

std::string unique_name(const Json& material, std::set<std::string>& taken) {
    const Json& given = member_or_null(material, "name");
    std::string base = on_one_line(std::string(trim(given.is_string() ? given.get<std::string>() : "")));
    base = base.empty() ? "material" : base;
    std::string name = base;
    for (int copy = 2; !taken.insert(name).second; ++copy) {
        name = fmt::format("{}_{}", base, copy);
    }
    return name;
}

std::string factor_lines(const Json& material) {
    const Json& surface = member_or_null(material, "pbrMetallicRoughness");
    const Json& colour = member_or_null(surface, "baseColorFactor");
    const bool blends = member_or_null(material, "alphaMode") == "BLEND";
    return colour_line("Kd", colour, 1) + colour_line("Ke", member_or_null(material, "emissiveFactor"), 0) +
           fmt::format("Ns {:.6g}\nd {:.6g}\nillum 2\n",
                       shininess_of_roughness(number_or(member_or_null(surface, "roughnessFactor"), 1)),
                       blends ? item_or(colour, 3, 1) : 1);
}

/// The plain image if there is one, and otherwise an extension's.
std::size_t image_of(const MaterialTable& table, const Json& reference) {
    Json texture = table.textures().at(reference["index"].get<std::size_t>());
    std::optional<std::size_t> image;
    visit_image_references(texture, [&](const Json& source) {
        image = image.value_or(source.get<std::size_t>());
        return true;
    });
    return image.value_or(0);
}

}  // namespace

MtlLibrary::MtlLibrary(const MaterialTable& table, const std::string& stem) {
    const ObjMaterial plain;
    std::set<std::string> names{plain.name};
    for (const Json& json : table.materials()) {
        const Json& colour = member_or_null(member_or_null(json, "pbrMetallicRoughness"), "baseColorTexture");
        materials.push_back(
            {unique_name(json, names), uv_set_of(colour), plain.uv_transform * texture_transform(colour)});
        text += fmt::format("newmtl {}\n{}", materials.back().name, factor_lines(json));
        const auto add_map = [&](const char* keyword, const Json& reference) {
            if (reference.contains("index")) {
                const std::size_t image = image_of(table, reference);
                images.insert(image);
                text += fmt::format("{} {}\n", keyword, table.image_file(stem, image));
            }
        };
        add_map("map_Kd", colour);
        if (const Json& mode = member_or_null(json, "alphaMode"); mode == "MASK" || mode == "BLEND") {
            add_map("map_d", colour);
        }
        add_map("map_Ke", member_or_null(json, "emissiveTexture"));
        add_map("map_Bump", member_or_null(json, "normalTexture"));
        text += '\n';
    }
    materials.push_back(plain);
    text += fmt::format("newmtl {}\nKd 0.8 0.8 0.8\n", plain.name);
}

}  // namespace splinecast
