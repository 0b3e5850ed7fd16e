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

/// glTF's code for each Wrap, in its order.
constexpr std::array wrap_codes{10497, 33648, 33071};

Wrap wrap_of(const Json& mode) {
    const auto* found = std::ranges::find_if(wrap_codes, [&](int code) { return mode == code; });
    return found == wrap_codes.end() ? Wrap::repeat : static_cast<Wrap>(found - wrap_codes.begin());
}

/// Only a transform that came from glTF can rotate, and that is written as it came.
void add_reference(Json& owner, const char* key, const std::optional<TextureMap>& map) {
    if (!map) {
        return;
    }
    owner[key] = {{"index", map->texture}};
    if (map->uv_set > 0) {
        owner[key]["texCoord"] = map->uv_set;
    }
    if (const glm::dmat3& transform = map->uv_transform; transform != glm::dmat3(1)) {
        owner[key]["extensions"]["KHR_texture_transform"] = {{"offset", {transform[2].x, transform[2].y}},
                                                             {"scale", {transform[0].x, transform[1].y}}};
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

void add_metallic_fallback(Json& material) {
    const Json glossy = member_or_null(member_or_null(material, "extensions"), "KHR_materials_pbrSpecularGlossiness");
    if (!glossy.is_object()) {
        return;
    }
    const Json& given = member_or_null(material, "pbrMetallicRoughness");
    Json surface{{"metallicFactor", 0},
                 {"roughnessFactor", glossy.contains("specularGlossinessTexture")
                                         ? 1
                                         : 1 - number_or(member_or_null(glossy, "glossinessFactor"), 1)}};
    for (const auto& [old_key, key] :
         {std::pair{"diffuseFactor", "baseColorFactor"}, {"diffuseTexture", "baseColorTexture"}}) {
        if (glossy.contains(old_key)) {
            surface[key] = glossy[old_key];
        }
    }
    surface.update(given.is_object() ? given : Json::object());
    material["pbrMetallicRoughness"] = std::move(surface);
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
        .metal_rough_map = map_of(member_or_null(surface, "metallicRoughnessTexture")),
        .normal_scale = number_or(member_or_null(member_or_null(json, "normalTexture"), "scale"), 1),
        .emissive_strength = number_or(
            member_or_null(member_or_null(member_or_null(json, "extensions"), "KHR_materials_emissive_strength"),
                           "emissiveStrength"),
            1),
        .textures = std::move(textures),
        .gltf = json.dump()};
    visit_texture_references(json, [&](const Json& reference) {
        material.uv_sets = std::max(material.uv_sets, uv_set_of(reference) + 1);
        material.gltf_uv_transforms.push_back(texture_transform(reference));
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
    add_reference(surface, "metallicRoughnessTexture", material.metal_rough_map);
    Json json{{"name", material.name}, {"pbrMetallicRoughness", std::move(surface)}};
    if (material.alpha_mode != AlphaMode::opaque) {
        json["alphaMode"] = material.alpha_mode == AlphaMode::mask ? "MASK" : "BLEND";
    }
    add_reference(json, "normalTexture", material.normal_map);
    if (material.normal_map && material.normal_scale != 1) {
        json["normalTexture"]["scale"] = material.normal_scale;
    }
    add_reference(json, "emissiveTexture", material.emissive_map);
    if (material.emissive != glm::dvec3(0)) {
        json["emissiveFactor"] = {material.emissive.r, material.emissive.g, material.emissive.b};
    }
    if (material.emissive_strength != 1) {
        json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = material.emissive_strength;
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
    if (const auto [u, v] = texture.sampler.wraps; u != Wrap::repeat || v != Wrap::repeat) {
        json["sampler"] = {{"wrapS", wrap_codes.at(static_cast<std::size_t>(u))},
                           {"wrapT", wrap_codes.at(static_cast<std::size_t>(v))}};
    }
    return json;
}

}  // namespace splinecast
