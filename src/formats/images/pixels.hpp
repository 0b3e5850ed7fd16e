// Decoding and encoding images, through stb.
#pragma once

#include <optional>
#include <string>

#include "render/texels.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

struct ImageHeader {
    int width = 0;
    int height = 0;
    int channels = 0;
};

/// An image's size and channels. Nothing if the bytes are not an image that stb knows.
[[nodiscard]] std::optional<ImageHeader> read_image_header(const std::string& bytes);

/// An image as 8-bit RGBA. Nothing if it cannot be decoded, or is past the limit on a decoded image's size.
[[nodiscard]] std::optional<Bitmap> decode_bitmap(const std::string& bytes);

/// A PNG's values, with no gamma. Throws an Error that names the file if it cannot be decoded, or is past the limit.
[[nodiscard]] Heightmap decode_heightmap(const std::string& bytes, const std::string& file);

[[nodiscard]] std::string encode_png(const void* levels, const ImageHeader& header);

}  // namespace splinecast
