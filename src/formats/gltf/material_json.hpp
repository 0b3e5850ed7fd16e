// Working with glTF's materials and textures, those of extensions included.
#pragma once

#include <functional>

#include <glm/mat3x3.hpp>

#include "formats/common/json_document.hpp"
#include "mesh/material.hpp"

namespace splinecast {

/// It may change what it is given. If it returns false, the reference is removed.
using ReferenceVisitor = std::function<bool(Json&)>;

/// Visits each object with an `index` under a key that names a texture, such as `normalTexture`.
void visit_texture_references(Json& material, const ReferenceVisitor& visit);

/// Visits the number in the texture's `source`, and in that of each of its extensions.
void visit_image_references(Json& texture, const ReferenceVisitor& visit);

/// The UV set that a texture reference uses.
[[nodiscard]] std::size_t uv_set_of(const Json& reference);

/// From a mesh's UVs to those of a texture reference.
[[nodiscard]] glm::dmat3 texture_transform(const Json& reference);

/// A material is passed on as it came, so any of its values may be of the wrong type.
[[nodiscard]] double number_or(const Json& value, double fallback);
[[nodiscard]] double item_or(const Json& list, std::size_t index, double fallback);

/// A texture of just this image, under the extension that its type needs.
[[nodiscard]] Texture texture_of(const std::shared_ptr<const Image>& image);

/// Between MTL's specular exponent and glTF's roughness, as Blender converts them.
[[nodiscard]] double roughness_of_shininess(double shininess);
[[nodiscard]] double shininess_of_roughness(double roughness);

}  // namespace splinecast
