// The materials of MTL, FBX and DAE, which describe a surface by its diffuse colour and shininess.
#pragma once

#include <functional>

#include "formats/materials/texture_packing.hpp"
#include "formats/mesh_file/mesh_file.hpp"
#include "mesh/material.hpp"

namespace splinecast {

struct PhongMaterial {
    /// What Assimp, and files that it has written, call the material of faces that have none.
    static constexpr const char* placeholder_name = "DefaultMaterial";

    struct Map {
        std::string image;
        std::size_t uv_set = 0;
        Vec2 scale{1};  // The UVs are scaled and then offset, with V running up the image.
        Vec2 offset{0};
        Sampler sampler;
        std::optional<ImageChannel> channel;  // For a map of single values, if the file says where they are.
        double strength = 1;                  // For a normal map.
        bool may_hold_heights = false;        // It is in the slot for bumps, where exporters put normal maps too.
    };
    /// Candidate textures, in order of preference. The first whose image can be read is used.
    using Maps = std::vector<Map>;

    std::string name;
    glm::vec3 diffuse{1};
    glm::vec3 emissive{0};
    float opacity = 1;
    float shininess = 0;
    float metallic = 0;
    std::optional<float> roughness;  // Empty: the roughness follows from the shininess.
    bool double_sided = false;
    Maps colour_maps;
    Maps opacity_maps;
    Maps normal_maps;
    Maps emissive_maps;
    Maps roughness_maps;
    Maps metal_maps;
};

/// Gives the image of that name, or null. One name always gives one object.
using ImageSource = std::function<SharedImage(const std::string&)>;

/// Converts the Phong materials of one file. The reading must outlive it.
class PhongConverter {
public:
    PhongConverter(const MeshReading& reading, ImageSource images) : reading_(&reading), images_(std::move(images)) {}

    /// Gives null for an unnamed or placeholder material that has no colour texture.
    [[nodiscard]] std::shared_ptr<const Material> convert(const PhongMaterial& phong);

private:
    struct Found {
        const PhongMaterial::Map* map = nullptr;  // Null if there is none.
        SharedImage image;
    };

    [[nodiscard]] Found first_found(const PhongMaterial::Maps& maps) const;
    void check_laid_alike(const Found& first, const Found& second) const;
    void set_colour(const PhongMaterial& phong, Material& material);
    void set_normals(const PhongMaterial& phong, Material& material);
    void set_roughness_and_metal(const PhongMaterial& phong, Material& material);

    const MeshReading* reading_;
    ImageSource images_;
    TexturePacker packer_;
};

/// These two convert between MTL's specular exponent and roughness, as Blender does.
[[nodiscard]] double roughness_of_shininess(double shininess);
[[nodiscard]] double shininess_of_roughness(double roughness);

}  // namespace splinecast
