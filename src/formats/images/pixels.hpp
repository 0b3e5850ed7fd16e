// Decoding and encoding images, through stb.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "render/texels.hpp"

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

/// 16-bit samples, pixel by pixel and row by row. With an even number of channels, the last is alpha.
struct DeepPixels {
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::size_t channels = 0;
    std::shared_ptr<const std::uint16_t> levels;
};

/// A PNG's values, with no gamma. Throws an Error that names the file if it cannot be decoded, or is past the limit.
[[nodiscard]] DeepPixels decode_deep_png(const std::string& bytes, const std::string& file);

enum class PngLevels {
    texture,  // A byte each.
    picture,  // The same, but packed quickly rather than tightly.
    heights,  // Sixteen bits each.
};

/// `levels` has the header's channels for each pixel, row by row from the top.
[[nodiscard]] std::string encode_png(const void* levels, const ImageHeader& header,
                                     PngLevels kind = PngLevels::texture);

}  // namespace splinecast
