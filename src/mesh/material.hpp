// Materials, kept in glTF's terms so that nothing of theirs is lost, known or not.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace splinecast {

/// An image file's bytes, untouched.
struct Image {
    std::string mime_type;
    std::string extension;  // Without the dot.
    std::string bytes;
};

struct Texture {
    /// A glTF texture object. Each `source` in it counts in `images`, and `sampler` is the sampler itself.
    std::string json;
    std::vector<std::shared_ptr<const Image>> images;
};

struct Material {
    /// A glTF material object. Each texture reference in it counts in `textures`.
    std::string json;
    std::vector<Texture> textures;
    std::size_t uv_sets = 0;  // How many its textures need.
};

}  // namespace splinecast
