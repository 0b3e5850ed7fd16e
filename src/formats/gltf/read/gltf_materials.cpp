#include "formats/gltf/read/gltf_materials.hpp"

#include <algorithm>

#include "formats/gltf/material_json.hpp"
#include "formats/gltf/uri.hpp"

namespace splinecast {
namespace {

/// Drops the extensions that point into top-level tables of their own file, since those tables are not copied.
void drop_rooted_extensions(Json& material) {
    if (!member_or_null(material, "extensions").is_object()) {
        return;
    }
    for (const char* name : {"KHR_xmp", "KHR_xmp_json_ld", "KHR_techniques_webgl"}) {
        material["extensions"].erase(name);
    }
}

}  // namespace

std::shared_ptr<const Material> GltfMaterials::material(int index) {
    const auto [known, is_new] = materials_.try_emplace(index);
    if (!is_new || index < 0) {
        return known->second;
    }
    Json json = document_->json_entry("materials", index);
    drop_rooted_extensions(json);
    add_metallic_fallback(json);
    std::vector<Texture> textures;
    visit_texture_references(json, [&](Json& reference) {
        Texture found = texture(reference["index"]);
        if (found.images.empty()) {
            return false;
        }
        reference["index"] = textures.size();
        textures.push_back(std::move(found));
        return true;
    });
    known->second = std::make_shared<const Material>(material_from_gltf(std::move(json), std::move(textures)));
    return known->second;
}

Texture GltfMaterials::texture(const Json& index) {
    Json json = document_->json_entry("textures", index);
    if (json.contains("sampler")) {
        json["sampler"] = document_->json_entry("samplers", json["sampler"]);
    }
    std::vector<std::shared_ptr<const Image>> images;
    visit_image_references(json, [&](Json& source) {
        std::shared_ptr<const Image> found = image(source);
        if (!found) {
            return false;
        }
        source = images.size();
        images.push_back(std::move(found));
        return true;
    });
    return texture_from_gltf(json, std::move(images));
}

std::shared_ptr<const Image> GltfMaterials::image(const Json& index) {
    const Json& json = document_->json_entry("images", index);
    const auto [known, is_new] = images_.try_emplace(&json);
    if (!is_new) {
        return known->second;
    }
    const std::string name = "images[" + index.dump() + "]";
    const Json& uri = member_or_null(json, "uri");
    const Json& view = member_or_null(json, "bufferView");
    if (!uri.is_string() && view.is_null()) {
        // gltfpack leaves an empty entry for an image that it could not find.
        loader_.warn(name, "has no file and no data, and is left out; export the mesh again with its images");
    } else if (!uri.is_string()) {
        known->second = loader_.from_bytes(
            std::string(document_->view_bytes(view.is_number_unsigned() ? view.get<int>() : -1)), name);
    } else if (const std::optional<std::string> bytes = decode_data_uri(uri.get<std::string>())) {
        known->second = loader_.from_bytes(*bytes, name);
    } else {
        known->second = loader_.from_file(decode_uri(uri.get<std::string>()));
    }
    return known->second;
}

}  // namespace splinecast
