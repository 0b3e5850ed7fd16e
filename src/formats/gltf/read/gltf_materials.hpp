// Lifting materials out of a glTF file, each with its textures and images.
#pragma once

#include <map>
#include <memory>

#include "formats/gltf/read/gltf_document.hpp"
#include "formats/images/images.hpp"

namespace splinecast {

/// Only what is asked for is loaded. The document and the inputs must outlive this object.
class GltfMaterials {
public:
    GltfMaterials(const GltfDocument& document, Inputs& inputs)
        : document_(&document), loader_(document.file(), inputs) {}

    /// The file's material at `index`, or null for -1.
    [[nodiscard]] std::shared_ptr<const Material> material(int index);

private:
    [[nodiscard]] Texture texture(const Json& index);
    [[nodiscard]] std::shared_ptr<const Image> image(const Json& index);

    const GltfDocument* document_;
    ImageLoader loader_;
    std::map<int, std::shared_ptr<const Material>> materials_;
    std::map<const Json*, std::shared_ptr<const Image>> images_;
};

}  // namespace splinecast
