// One glTF primitive as triangles.
#pragma once

#include <span>
#include <vector>

#include "formats/gltf/read/gltf_document.hpp"
#include "mesh/transform.hpp"

namespace splinecast {

/// Reads a primitive with its morph targets at these weights, and no material yet. If there are `joints`, it is
/// skinned by them. glTF's points and lines give no triangles.
[[nodiscard]] Primitive read_gltf_primitive(const GltfDocument& document, const tinygltf::Primitive& source,
                                            const std::vector<double>& weights, std::span<const Matrix> joints);

}  // namespace splinecast
