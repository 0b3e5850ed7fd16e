#include "formats/gltf/material_json.hpp"

#include <algorithm>
#include <cmath>

namespace splinecast {
namespace {

constexpr double greatest_shininess = 1000;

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

std::size_t uv_set_of(const Json& reference) {
    constexpr std::size_t last_set = 15;
    const Json& moved =
        member_or_null(member_or_null(member_or_null(reference, "extensions"), "KHR_texture_transform"), "texCoord");
    const Json& set = moved.is_null() ? member_or_null(reference, "texCoord") : moved;
    return set.is_number_unsigned() ? std::min(set.get<std::size_t>(), last_set) : 0;
}

// As KHR_texture_transform defines it: scale, then rotate, then offset.
glm::dmat3 texture_transform(const Json& reference) {
    const Json& transform = member_or_null(member_or_null(reference, "extensions"), "KHR_texture_transform");
    const Json& scale = member_or_null(transform, "scale");
    const Json& offset = member_or_null(transform, "offset");
    const double angle = number_or(member_or_null(transform, "rotation"), 0);
    return {glm::dvec3(std::cos(angle), -std::sin(angle), 0) * item_or(scale, 0, 1),
            glm::dvec3(std::sin(angle), std::cos(angle), 0) * item_or(scale, 1, 1),
            glm::dvec3(item_or(offset, 0, 0), item_or(offset, 1, 0), 1)};
}

double number_or(const Json& value, double fallback) {
    return value.is_number() ? value.get<double>() : fallback;
}

double item_or(const Json& list, std::size_t index, double fallback) {
    return list.is_array() && index < list.size() ? number_or(list[index], fallback) : fallback;
}

Texture texture_of(const std::shared_ptr<const Image>& image) {
    Json json{{"source", 0}};
    if (image->extension == "webp" || image->extension == "ktx2") {
        json = {{"extensions", {{image->extension == "webp" ? "EXT_texture_webp" : "KHR_texture_basisu", json}}}};
    }
    return {json.dump(), {image}};
}

double roughness_of_shininess(double shininess) {
    return shininess > 0 ? 1 - std::sqrt(std::min(1.0, shininess / greatest_shininess)) : 1;
}

double shininess_of_roughness(double roughness) {
    return greatest_shininess * (1 - roughness) * (1 - roughness);
}

}  // namespace splinecast
