// Primitives that are compressed by KHR_draco_mesh_compression.
#pragma once

#include <map>
#include <optional>

#include "formats/gltf/read/gltf_accessor.hpp"
#include "formats/gltf/read/gltf_document.hpp"
#include "formats/mesh_file/mesh_file.hpp"

namespace splinecast {

/// What stands in for the accessors of a compressed primitive.
struct DracoPrimitive {
    std::map<std::string, AccessorValues> attributes;
    std::vector<Index> indices;
};

/// Throws unless all the document's Draco streams can be decoded safely. It must come before `read_draco`.
void try_draco_streams(const GltfDocument& document, const MeshReading& reading);

/// Nothing if the primitive is not compressed.
[[nodiscard]] std::optional<DracoPrimitive> read_draco(const GltfDocument& document, const tinygltf::Primitive& source);

}  // namespace splinecast
