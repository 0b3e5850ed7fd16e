// The materials of MTL, FBX and DAE, which describe a surface by its diffuse colour and shininess.
#pragma once

#include <functional>

#include "mesh/material.hpp"

namespace splinecast {

struct PhongMaterial {
    /// What Assimp, and files that it has written, call the material of faces that have none.
    static constexpr const char* placeholder_name = "DefaultMaterial";

    struct MapName {
        std::string image;
        std::size_t uv_set = 0;
    };
    /// Candidate textures, in order of preference. The first whose image can be read is used.
    using Maps = std::vector<MapName>;

    std::string name;
    glm::vec3 diffuse{1};
    glm::vec3 emissive{0};
    float opacity = 1;
    float shininess = 0;
    float metallic = 0;
    float roughness = 0;  // 0: the roughness follows from the shininess.
    bool double_sided = false;
    bool has_opacity_map = false;
    Maps colour_maps;
    Maps normal_maps;
    Maps emissive_maps;
};

/// Gives the image of that name, or null.
using ImageSource = std::function<std::shared_ptr<const Image>(const std::string&)>;

/// Converts a Phong material. Gives null for an unnamed or placeholder material that has no colour texture.
[[nodiscard]] std::shared_ptr<const Material> material_from_phong(const PhongMaterial& phong,
                                                                  const ImageSource& images);

/// These two convert between MTL's specular exponent and roughness, as Blender does.
[[nodiscard]] double roughness_of_shininess(double shininess);
[[nodiscard]] double shininess_of_roughness(double roughness);

}  // namespace splinecast
