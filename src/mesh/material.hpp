// Materials as values, whatever format they came from. The model is metallic-roughness, and colours are linear.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace splinecast {

/// An image file's bytes, untouched.
struct Image {
    std::string mime_type;
    std::string extension;  // Without the dot.
    std::string bytes;
};

enum class Wrap { repeat, mirror, clamp };

struct Sampler {
    std::array<Wrap, 2> wraps{};  // In U and in V.
    bool blocky = false;          // Texels that are larger than a pixel are not blended.

    bool operator==(const Sampler&) const = default;
};

struct Texture {
    /// The same picture in one or more encodings, with the most widely read first.
    std::vector<std::shared_ptr<const Image>> images;
    Sampler sampler;
    /// The texture's glTF JSON, kept as in `Material::gltf`. Each `source` in it is an index into `images`, and
    /// `sampler` is the sampler itself.
    std::string gltf;

    /// Images are compared by their bytes.
    bool operator==(const Texture& other) const {
        const auto same_bytes = [](const auto& a, const auto& b) { return a->bytes == b->bytes; };
        return sampler == other.sampler && gltf == other.gltf && std::ranges::equal(images, other.images, same_bytes);
    }
};

/// How a material lays one of its textures on a mesh.
struct TextureMap {
    std::size_t texture = 0;  // An index into the material's `textures`.
    std::size_t uv_set = 0;
    glm::dmat3 uv_transform{1};  // From the mesh's UVs to the texture's.

    bool operator==(const TextureMap&) const = default;
};

enum class AlphaMode { opaque, mask, blend };

struct Material {
    std::string name;
    glm::dvec4 colour{1};  // Red, green, blue and opacity.
    double metallic = 0;
    double roughness = 1;
    glm::dvec3 emissive{0};
    AlphaMode alpha_mode = AlphaMode::opaque;
    double alpha_cutoff = 0.5;
    bool double_sided = false;
    bool unlit = false;

    std::optional<TextureMap> colour_map;
    std::optional<TextureMap> normal_map;
    std::optional<TextureMap> emissive_map;
    std::optional<TextureMap> metal_rough_map;  // Its green multiplies the roughness, and its blue the metal.
    double normal_scale = 1;
    double emissive_strength = 1;  // A factor for `emissive`, which goes only to 1.
    std::vector<Texture> textures;
    std::size_t uv_sets = 0;                     // How many UV sets its textures need.
    std::vector<glm::dmat3> gltf_uv_transforms;  // Of every map in `gltf`, even one that we do not know.

    /// If the material came from glTF, its JSON, whose texture references are indices into `textures`. Only the glTF
    /// writer reads it, so that extensions that we do not know pass through. Clear it on changing any value above.
    std::string gltf;

    bool operator==(const Material&) const = default;
};

}  // namespace splinecast
