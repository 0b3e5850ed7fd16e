#include "formats/gltf/material_json.hpp"

#include <algorithm>
#include <cmath>

namespace splinecast {
namespace {

/// A material is passed on as it came, so any of its values may be of the wrong type.
double number_or(const Json& value, double fallback) {
    return value.is_number() ? value.get<double>() : fallback;
}

double item_or(const Json& list, std::size_t index, double fallback) {
    return list.is_array() && index < list.size() ? number_or(list[index], fallback) : fallback;
}

std::size_t uv_set_of(const Json& reference) {
    constexpr std::size_t last_set = 15;
    const Json& moved =
        member_or_null(member_or_null(member_or_null(reference, "extensions"), "KHR_texture_transform"), "texCoord");
    const Json& set = moved.is_null() ? member_or_null(reference, "texCoord") : moved;
    return set.is_number_unsigned() ? std::min(set.get<std::size_t>(), last_set) : 0;
}

// A reference's UV transform, as KHR_texture_transform defines it: scale, then rotate, then offset.
glm::dmat3 texture_transform(const Json& reference) {
    const Json& transform = member_or_null(member_or_null(reference, "extensions"), "KHR_texture_transform");
    const Json& scale = member_or_null(transform, "scale");
    const Json& offset = member_or_null(transform, "offset");
    const double angle = number_or(member_or_null(transform, "rotation"), 0);
    return {glm::dvec3(std::cos(angle), -std::sin(angle), 0) * item_or(scale, 0, 1),
            glm::dvec3(std::sin(angle), std::cos(angle), 0) * item_or(scale, 1, 1),
            glm::dvec3(item_or(offset, 0, 0), item_or(offset, 1, 0), 1)};
}

std::optional<TextureMap> map_of(const Json& reference) {
    if (!reference.contains("index")) {
        return std::nullopt;
    }
    return TextureMap{reference["index"].get<std::size_t>(), uv_set_of(reference), texture_transform(reference)};
}

AlphaMode alpha_mode_of(const Json& mode) {
    if (mode == "MASK") {
        return AlphaMode::mask;
    }
    return mode == "BLEND" ? AlphaMode::blend : AlphaMode::opaque;
}

Wrap wrap_of(const Json& mode) {
    constexpr int clamp_to_edge = 33071;
    constexpr int mirrored_repeat = 33648;
    if (mode == clamp_to_edge) {
        return Wrap::clamp;
    }
    return mode == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

void add_reference(Json& owner, const char* key, const std::optional<TextureMap>& map) {
    if (map) {
        owner[key] = {{"index", map->texture}};
        if (map->uv_set > 0) {
            owner[key]["texCoord"] = map->uv_set;
        }
    }
}

}  // namespace

void visit_texture_references(Json& material, const ReferenceVisitor& visit) {
    if (!material.is_structured()) {
        return;
    }
    for (auto member = material.begin(); member != material.end();) {
        const std::string key = material.is_object() ? member.key() : "";
        const bool is_reference = key.find("Texture") != std::string::npos && member->contains("index");
        if (!is_reference && key != "extras") {
            visit_texture_references(*member, visit);
        }
        member = is_reference && !visit(*member) ? material.erase(member) : std::next(member);
    }
}

void visit_image_references(Json& texture, const ReferenceVisitor& visit) {
    if (texture.contains("source") && !visit(texture["source"])) {
        texture.erase("source");
    }
    if (!member_or_null(texture, "extensions").is_object()) {
        return;
    }
    Json& extensions = texture["extensions"];
    for (auto extension = extensions.begin(); extension != extensions.end();) {
        const bool dropped = extension->contains("source") && !visit((*extension)["source"]);
        extension = dropped ? extensions.erase(extension) : std::next(extension);
    }
    if (extensions.empty()) {
        texture.erase("extensions");
    }
}

Material material_from_gltf(Json json, std::vector<Texture> textures) {
    const Json& name = member_or_null(json, "name");
    const Json& surface = member_or_null(json, "pbrMetallicRoughness");
    const Json& colour = member_or_null(surface, "baseColorFactor");
    const Json& emissive = member_or_null(json, "emissiveFactor");
    Material material{
        .name = name.is_string() ? name.get<std::string>() : "",
        .colour = {item_or(colour, 0, 1), item_or(colour, 1, 1), item_or(colour, 2, 1), item_or(colour, 3, 1)},
        .metallic = number_or(member_or_null(surface, "metallicFactor"), 1),
        .roughness = number_or(member_or_null(surface, "roughnessFactor"), 1),
        .emissive = {item_or(emissive, 0, 0), item_or(emissive, 1, 0), item_or(emissive, 2, 0)},
        .alpha_mode = alpha_mode_of(member_or_null(json, "alphaMode")),
        .alpha_cutoff = number_or(member_or_null(json, "alphaCutoff"), 0.5),
        .double_sided = member_or_null(json, "doubleSided") == Json(true),
        .unlit = member_or_null(json, "extensions").contains("KHR_materials_unlit"),
        .colour_map = map_of(member_or_null(surface, "baseColorTexture")),
        .normal_map = map_of(member_or_null(json, "normalTexture")),
        .emissive_map = map_of(member_or_null(json, "emissiveTexture")),
        .textures = std::move(textures),
        .gltf = json.dump()};
    visit_texture_references(json, [&](const Json& reference) {
        material.uv_sets = std::max(material.uv_sets, uv_set_of(reference) + 1);
        return true;
    });
    return material;
}

Texture texture_from_gltf(const Json& json, std::vector<std::shared_ptr<const Image>> images) {
    constexpr int nearest_filter = 9728;
    const Json& sampler = member_or_null(json, "sampler");
    return {std::move(images),
            {{wrap_of(member_or_null(sampler, "wrapS")), wrap_of(member_or_null(sampler, "wrapT"))},
             member_or_null(sampler, "magFilter") == nearest_filter},
            json.dump()};
}

Json material_as_gltf(const Material& material) {
    if (!material.gltf.empty()) {
        return Json::parse(material.gltf);
    }
    Json surface = Json::object();
    add_reference(surface, "baseColorTexture", material.colour_map);
    surface["baseColorFactor"] = {material.colour.r, material.colour.g, material.colour.b, material.colour.a};
    surface["metallicFactor"] = material.metallic;
    surface["roughnessFactor"] = material.roughness;
    Json json{{"name", material.name}, {"pbrMetallicRoughness", std::move(surface)}};
    if (material.alpha_mode != AlphaMode::opaque) {
        json["alphaMode"] = material.alpha_mode == AlphaMode::mask ? "MASK" : "BLEND";
    }
    add_reference(json, "normalTexture", material.normal_map);
    add_reference(json, "emissiveTexture", material.emissive_map);
    if (material.emissive != glm::dvec3(0)) {
        json["emissiveFactor"] = {material.emissive.r, material.emissive.g, material.emissive.b};
    }
    if (material.double_sided) {
        json["doubleSided"] = true;
    }
    return json;
}

Json texture_as_gltf(const Texture& texture) {
    if (!texture.gltf.empty()) {
        return Json::parse(texture.gltf);
    }
    Json json{{"source", 0}};
    if (const std::string& type = texture.images.front()->extension; type == "webp" || type == "ktx2") {
        json = {{"extensions", {{type == "webp" ? "EXT_texture_webp" : "KHR_texture_basisu", json}}}};
    }
    return json;
}

}  // namespace splinecast
