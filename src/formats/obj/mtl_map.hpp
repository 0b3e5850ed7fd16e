// An MTL statement that names a texture, with its options.
#pragma once

#include "formats/materials/phong_material.hpp"
#include "formats/obj/obj_statements.hpp"

namespace splinecast {

/// The image's name is all that follows the options, so it may still end in a comment.
[[nodiscard]] PhongMaterial::Map read_mtl_map(const ObjStatements& statement);

}  // namespace splinecast
