// One glTF primitive as triangles.
#pragma once

#include <vector>

#include "formats/gltf/read/gltf_document.hpp"
#include "mesh/primitive.hpp"

namespace splinecast {

/// Reads a primitive with its morph targets at these weights, and no material yet. glTF's points and lines give no
/// triangles.
[[nodiscard]] Primitive read_gltf_primitive(const GltfDocument& document, const tinygltf::Primitive& source,
                                            const std::vector<double>& weights);

}  // namespace splinecast
