#include "formats/assimp/assimp_materials.hpp"

#include <assimp/material.h>
#include <assimp/scene.h>

#include "formats/assimp/assimp_import.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

Wrap wrap_of(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) {
        return Wrap::clamp;
    }
    return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::repeat;
}

PhongMaterial::Maps maps_of(const aiMaterial& source, std::initializer_list<aiTextureType> types,
                            bool scales_are_sizes) {
    PhongMaterial::Maps maps;
    for (const aiTextureType type : types) {
        aiString name;
        unsigned uv_set = 0;
        std::array<aiTextureMapMode, 3> modes{};
        aiUVTransform transform;
        if (libassimp().get_texture(&source, type, 0, &name, nullptr, &uv_set, nullptr, nullptr, modes.data(),
                                    nullptr) != aiReturn_SUCCESS ||
            name.length == 0) {
            continue;
        }
        libassimp().get_uv_transform(&source, AI_MATKEY_UVTRANSFORM(type, 0), &transform);
        const Vec2 given(transform.mScaling.x, transform.mScaling.y);
        const Vec2 scale = scales_are_sizes ? 1.0 / given : given;
        const Vec2 offset(transform.mTranslation.x, transform.mTranslation.y);
        const bool is_usable = std::isfinite(glm::length(scale) + glm::length(offset)) && scale != Vec2(0);
        maps.push_back({.image = name.C_Str(),
                        .uv_set = uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0,
                        .scale = is_usable ? scale : Vec2(1),
                        .offset = is_usable ? offset : Vec2(0),
                        .sampler = {{wrap_of(modes[0]), wrap_of(modes[1])}},
                        .may_hold_heights = type == aiTextureType_HEIGHT});
    }
    return maps;
}

/// Assimp leaves a value alone if the material does not have it.
PhongMaterial phong_of(const aiMaterial& source, bool scales_are_sizes) {
    const auto maps = [&](std::initializer_list<aiTextureType> types) {
        return maps_of(source, types, scales_are_sizes);
    };
    const LibAssimp& assimp = libassimp();
    aiString name;
    assimp.get_text(&source, AI_MATKEY_NAME, &name);
    PhongMaterial phong{.name = as_utf8(name.C_Str()),
                        .colour_maps = maps({aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}),
                        .opacity_maps = maps({aiTextureType_OPACITY}),
                        .normal_maps = maps({aiTextureType_NORMALS, aiTextureType_HEIGHT}),
                        .emissive_maps = maps({aiTextureType_EMISSIVE}),
                        .roughness_maps = maps({aiTextureType_DIFFUSE_ROUGHNESS}),
                        .metal_maps = maps({aiTextureType_METALNESS})};
    float roughness = 0;
    aiColor4D diffuse(1);
    aiColor4D emissive(0);
    int two_sided = 0;
    assimp.get_colour(&source, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
    assimp.get_colour(&source, AI_MATKEY_COLOR_EMISSIVE, &emissive);
    assimp.get_integers(&source, AI_MATKEY_TWOSIDED, &two_sided, nullptr);
    const auto read = [&](const char* key, unsigned type, unsigned index, auto& into) {
        if (float value = 0; assimp.get_floats(&source, key, type, index, &value, nullptr) == aiReturn_SUCCESS) {
            into = value;
        }
    };
    read(AI_MATKEY_OPACITY, phong.opacity);
    read(AI_MATKEY_SHININESS, phong.shininess);
    read(AI_MATKEY_METALLIC_FACTOR, phong.metallic);
    read(AI_MATKEY_ROUGHNESS_FACTOR, roughness);
    // Assimp works a roughness out from the shininess, and gives 0 or less for any past 100.
    phong.roughness = roughness > 0 ? std::optional(roughness) : std::nullopt;
    phong.diffuse = {diffuse.r, diffuse.g, diffuse.b};
    phong.emissive = {emissive.r, emissive.g, emissive.b};
    phong.double_sided = two_sided != 0;
    return phong;
}

}  // namespace

AssimpMaterials::AssimpMaterials(const aiScene& scene, const MeshReading& reading, bool scales_are_sizes)
    : scene_(&scene),
      scales_are_sizes_(scales_are_sizes),
      loader_(reading.file, reading.inputs),
      converter_(reading, [this](const std::string& name) { return image(name); }) {}

SharedImage AssimpMaterials::image(const std::string& name) {
    const aiTexture* embedded = scene_->GetEmbeddedTexture(name.c_str());
    if (embedded == nullptr || embedded->mHeight != 0 || embedded->mWidth == 0) {
        return loader_.from_file(name);
    }
    const auto [known, is_new] = embedded_.try_emplace(name);
    if (is_new) {
        known->second = loader_.from_bytes({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth}, name);
    }
    return known->second;
}

std::shared_ptr<const Material> AssimpMaterials::material(unsigned index) {
    const auto [known, is_new] = materials_.try_emplace(index);
    if (is_new) {
        known->second = converter_.convert(phong_of(*scene_->mMaterials[index], scales_are_sizes_));
    }
    return known->second;
}

}  // namespace splinecast
