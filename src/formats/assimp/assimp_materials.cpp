#include "formats/assimp/assimp_materials.hpp"

#include <algorithm>
#include <cmath>

#include <assimp/material.h>
#include <assimp/scene.h>

#include "formats/common/json_document.hpp"
#include "formats/gltf/material_json.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

double unit_range(float value) {
    return value >= 0 ? std::min(value, 1.0F) : 0;
}

class MaterialConverter {
public:
    MaterialConverter(const aiScene& scene, const aiMaterial& source, ImageLoader& images)
        : scene_(scene), source_(source), images_(images) {}

    Material convert(const std::string& name) && {
        Json json{{"name", name}};
        json["pbrMetallicRoughness"] = metal_and_roughness();
        const bool has_colour_map = json["pbrMetallicRoughness"].contains("baseColorTexture");
        if (scalar(AI_MATKEY_OPACITY, 1) < 1) {
            json["alphaMode"] = "BLEND";
        } else if (has_colour_map && source_.GetTextureCount(aiTextureType_OPACITY) > 0) {
            json["alphaMode"] = "MASK";
        }
        // Exporters write normal maps as MTL's `map_Bump`, which Assimp calls a height map.
        add_texture(json, "normalTexture", {aiTextureType_NORMALS, aiTextureType_HEIGHT});
        const aiColor3D glow =
            tint(AI_MATKEY_COLOR_EMISSIVE, add_texture(json, "emissiveTexture", {aiTextureType_EMISSIVE}), 0);
        if (!glow.IsBlack()) {
            json["emissiveFactor"] = {unit_range(glow.r), unit_range(glow.g), unit_range(glow.b)};
        }
        if (int two_sided = 0; source_.Get(AI_MATKEY_TWOSIDED, two_sided) == aiReturn_SUCCESS && two_sided != 0) {
            json["doubleSided"] = true;
        }
        material_.json = json.dump();
        return std::move(material_);
    }

private:
    [[nodiscard]] float scalar(const char* key, unsigned type, unsigned index, float fallback) const {
        float value = fallback;
        source_.Get(key, type, index, value);
        return value;
    }

    /// Exporters leave a grey or black beside a texture that replaces it, where glTF would multiply the two.
    [[nodiscard]] aiColor3D tint(const char* key, unsigned type, unsigned index, bool textured, float fallback) const {
        aiColor3D colour(fallback);
        source_.Get(key, type, index, colour);
        return textured && colour.r == colour.g && colour.g == colour.b ? aiColor3D(1) : colour;
    }

    Json metal_and_roughness() {
        Json json = Json::object();
        const bool textured = add_texture(json, "baseColorTexture", {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR});
        const aiColor3D colour = tint(AI_MATKEY_COLOR_DIFFUSE, textured, 1);
        json["baseColorFactor"] = {unit_range(colour.r), unit_range(colour.g), unit_range(colour.b),
                                   unit_range(scalar(AI_MATKEY_OPACITY, 1))};
        json["metallicFactor"] = unit_range(scalar(AI_MATKEY_METALLIC_FACTOR, 0));
        const float given = scalar(AI_MATKEY_ROUGHNESS_FACTOR, 0);
        json["roughnessFactor"] =
            given > 0 ? unit_range(given) : roughness_of_shininess(scalar(AI_MATKEY_SHININESS, 0));
        return json;
    }

    std::shared_ptr<const Image> load(const aiString& name) {
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name.C_Str());
        if (embedded != nullptr && embedded->mHeight == 0 && embedded->mWidth > 0) {
            return images_.from_bytes({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth},
                                      name.C_Str());
        }
        return images_.from_file(name.C_Str());
    }

    bool add_texture(Json& owner, const char* key, std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            aiString name;
            unsigned uv_set = 0;
            if (source_.GetTexture(type, 0, &name, nullptr, &uv_set) != aiReturn_SUCCESS || name.length == 0) {
                continue;
            }
            if (const std::shared_ptr<const Image> image = load(name)) {
                owner[key] = {{"index", material_.textures.size()}};
                if (uv_set > 0 && uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS) {
                    owner[key]["texCoord"] = uv_set;
                }
                material_.uv_sets = std::max(material_.uv_sets, uv_set_of(owner[key]) + 1);
                material_.textures.push_back(texture_of(image));
                return true;
            }
        }
        return false;
    }

    const aiScene& scene_;
    const aiMaterial& source_;
    ImageLoader& images_;
    Material material_;
};

}  // namespace

std::shared_ptr<const Material> convert_material(const aiScene& scene, unsigned index, ImageLoader& images) {
    const aiMaterial& source = *scene.mMaterials[index];
    const std::string name = as_utf8(source.GetName().C_Str());
    if ((name.empty() || name == AI_DEFAULT_MATERIAL_NAME) && source.GetTextureCount(aiTextureType_DIFFUSE) == 0) {
        return nullptr;
    }
    return std::make_shared<const Material>(MaterialConverter(scene, source, images).convert(name));
}

}  // namespace splinecast
