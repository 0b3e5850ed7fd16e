// Assimp's C interface, and the one import that the library and its trial process both make. Assimp is loaded when it
// is first needed, since it would add 4 ms and 6 MiB to every start.
#pragma once

#include <memory>
#include <string>

#include <assimp/cimport.h>
#include <assimp/material.h>

#include "platform/shared_library.hpp"

namespace splinecast {

struct LibAssimp {
    SharedLibrary library{SPLINECAST_ASSIMP_SONAME};

    SPLINECAST_LOADED_FUNCTION(new_properties, aiCreatePropertyStore);
    SPLINECAST_LOADED_FUNCTION(free_properties, aiReleasePropertyStore);
    SPLINECAST_LOADED_FUNCTION(set_property, aiSetImportPropertyInteger);
    SPLINECAST_LOADED_FUNCTION(import_file, aiImportFileExWithProperties);
    SPLINECAST_LOADED_FUNCTION(free_scene, aiReleaseImport);
    SPLINECAST_LOADED_FUNCTION(last_error, aiGetErrorString);
    SPLINECAST_LOADED_FUNCTION(get_text, aiGetMaterialString);
    SPLINECAST_LOADED_FUNCTION(get_colour, aiGetMaterialColor);
    SPLINECAST_LOADED_FUNCTION(get_floats, aiGetMaterialFloatArray);
    SPLINECAST_LOADED_FUNCTION(get_integers, aiGetMaterialIntegerArray);
    SPLINECAST_LOADED_FUNCTION(get_texture, aiGetMaterialTexture);
    SPLINECAST_LOADED_FUNCTION(get_uv_transform, aiGetMaterialUVTransform);
};

/// Throws if Assimp cannot be loaded.
const LibAssimp& libassimp();

struct AssimpImport {
    std::shared_ptr<const aiScene> scene;  // Null if Assimp refuses the file.
    std::string refusal;
};

/// Assimp sees only these bytes, which were read and checked for it, and no other file.
[[nodiscard]] AssimpImport import_with_assimp(const std::string& extension, std::string_view bytes);

}  // namespace splinecast
