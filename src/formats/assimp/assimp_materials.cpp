#include "formats/assimp/assimp_materials.hpp"

#include <assimp/material.h>
#include <assimp/scene.h>

#include "formats/common/phong_material.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

PhongMaterial::Maps maps_of(const aiMaterial& source, std::initializer_list<aiTextureType> types) {
    PhongMaterial::Maps maps;
    for (const aiTextureType type : types) {
        aiString name;
        unsigned uv_set = 0;
        if (source.GetTexture(type, 0, &name, nullptr, &uv_set) == aiReturn_SUCCESS && name.length > 0) {
            maps.push_back({name.C_Str(), uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0});
        }
    }
    return maps;
}

/// `Get` leaves a value alone if the material does not have it.
PhongMaterial phong_of(const aiMaterial& source) {
    PhongMaterial phong{.name = as_utf8(source.GetName().C_Str()),
                        .has_opacity_map = source.GetTextureCount(aiTextureType_OPACITY) > 0,
                        .colour_maps = maps_of(source, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}),
                        // Exporters put normal maps in the slot for bumps, which Assimp calls a height map.
                        .normal_maps = maps_of(source, {aiTextureType_NORMALS, aiTextureType_HEIGHT}),
                        .emissive_maps = maps_of(source, {aiTextureType_EMISSIVE})};
    aiColor3D diffuse(1);
    aiColor3D emissive(0);
    int two_sided = 0;
    source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    source.Get(AI_MATKEY_COLOR_EMISSIVE, emissive);
    source.Get(AI_MATKEY_TWOSIDED, two_sided);
    source.Get(AI_MATKEY_OPACITY, phong.opacity);
    source.Get(AI_MATKEY_SHININESS, phong.shininess);
    source.Get(AI_MATKEY_METALLIC_FACTOR, phong.metallic);
    source.Get(AI_MATKEY_ROUGHNESS_FACTOR, phong.roughness);
    phong.diffuse = {diffuse.r, diffuse.g, diffuse.b};
    phong.emissive = {emissive.r, emissive.g, emissive.b};
    phong.double_sided = two_sided != 0;
    return phong;
}

}  // namespace

std::shared_ptr<const Material> convert_material(const aiScene& scene, unsigned index, ImageLoader& images) {
    return material_from_phong(phong_of(*scene.mMaterials[index]), [&](const std::string& name) {
        const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
        if (embedded != nullptr && embedded->mHeight == 0 && embedded->mWidth > 0) {
            return images.from_bytes({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth}, name);
        }
        return images.from_file(name);
    });
}

}  // namespace splinecast
