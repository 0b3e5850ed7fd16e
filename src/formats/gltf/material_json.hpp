// Conversions between our materials and glTF's, including the textures that glTF's extensions name.
#pragma once

#include <functional>

#include <glm/mat3x3.hpp>

#include "formats/common/json_document.hpp"
#include "mesh/material.hpp"

namespace splinecast {

/// A visitor may change the reference that it is given. If it returns false, the reference is removed.
using ReferenceVisitor = std::function<bool(Json&)>;

/// Visits each object with an `index` under a key that names a texture, such as `normalTexture`.
void visit_texture_references(Json& material, const ReferenceVisitor& visit);

/// Visits the image index in the texture's `source`, and in that of each of its extensions.
void visit_image_references(Json& texture, const ReferenceVisitor& visit);

/// Gives a specular-glossiness material the metallic-roughness values that it lacks. Most programs no longer read the
/// first kind, and would show white metal.
void add_metallic_fallback(Json& material);

/// Reads a glTF material, whose texture references are indices into `textures`. A value of the wrong type counts as
/// absent.
[[nodiscard]] Material material_from_gltf(Json json, std::vector<Texture> textures);

/// `json` is as for `Texture::gltf`.
[[nodiscard]] Texture texture_from_gltf(const Json& json, std::vector<std::shared_ptr<const Image>> images);

/// A material or a texture that came from glTF is given back as it came. No other reader sets a filter, a
/// cutoff or `unlit`, so for the rest those are not written.
[[nodiscard]] Json material_as_gltf(const Material& material);
[[nodiscard]] Json texture_as_gltf(const Texture& texture);

}  // namespace splinecast
