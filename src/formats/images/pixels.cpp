#include "formats/images/pixels.hpp"

#include <cstring>

#include <fmt/core.h>
#include <png.h>
#include <stb_image.h>

#include "core/limits.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

const stbi_uc* unsigned_bytes(const std::string& bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

/// Whether the decoded image would pass the limit on size, counting at least `least_bytes` for each pixel.
bool is_past_limit(const std::string& bytes, const ImageHeader& header, int least_bytes) {
    const int depth = stbi_is_16_bit_from_memory(unsigned_bytes(bytes), static_cast<int>(bytes.size())) != 0 ? 2 : 1;
    return static_cast<double>(header.width) * header.height * std::max(least_bytes, header.channels * depth) >
           limits::image_bytes;
}

/// stb_image sets aside all the memory that a PNG's chunk claims, up to 2 GiB, before it sees that the file is shorter.
bool claims_missing_bytes(const std::string& bytes) {
    constexpr std::size_t signature_bytes = 8;
    constexpr std::size_t header_bytes = 8;  // A chunk's length and type.
    constexpr std::size_t checksum_bytes = 4;
    std::size_t chunk = signature_bytes;
    while (chunk + header_bytes <= bytes.size() && bytes.compare(chunk + 4, 4, "IEND") != 0) {
        chunk += header_bytes + png_get_uint_32(unsigned_bytes(bytes) + chunk) + checksum_bytes;
    }
    return bytes.starts_with("\x89PNG") && chunk > bytes.size();
}

}  // namespace

std::optional<ImageHeader> read_image_header(const std::string& bytes) {
    ImageHeader header;
    const int known = stbi_info_from_memory(unsigned_bytes(bytes), static_cast<int>(bytes.size()), &header.width,
                                            &header.height, &header.channels);
    return known != 0 && header.width > 0 && header.height > 0 ? std::optional(header) : std::nullopt;
}

std::optional<Bitmap> decode_bitmap(const std::string& bytes) {
    std::optional<ImageHeader> header = read_image_header(bytes);
    if (!header || claims_missing_bytes(bytes) || is_past_limit(bytes, *header, sizeof(Bitmap::Pixel))) {
        return std::nullopt;
    }
    Bitmap bitmap;
    const std::unique_ptr<stbi_uc, void (*)(void*)> levels(
        stbi_load_from_memory(unsigned_bytes(bytes), static_cast<int>(bytes.size()), &bitmap.width, &bitmap.height,
                              &header->channels, sizeof(Bitmap::Pixel)),
        stbi_image_free);
    if (!levels) {
        return std::nullopt;
    }
    bitmap.pixels.resize(static_cast<std::size_t>(bitmap.width) * static_cast<std::size_t>(bitmap.height));
    std::memcpy(bitmap.pixels.data(), levels.get(), bitmap.pixels.size() * sizeof(Bitmap::Pixel));
    return bitmap;
}

DeepPixels decode_deep_png(const std::string& bytes, const std::string& file) {
    const std::optional<ImageHeader> given = bytes.starts_with("\x89PNG") ? read_image_header(bytes) : std::nullopt;
    const int channels = given && given->channels > 2 ? 3 : 1;
    if (given && is_past_limit(bytes, *given, 2 * channels)) {
        throw Error(
            {file},
            fmt::format(
                "its {}x{} pixels are past the limit of 256 MiB for a decoded image; crop it or scale it down{}",
                given->width, given->height, channels > 1 ? ", or save it as grey" : ""));
    }
    ImageHeader header;
    stbi_us* levels = given && !claims_missing_bytes(bytes)
                          ? stbi_load_16_from_memory(unsigned_bytes(bytes), static_cast<int>(bytes.size()),
                                                     &header.width, &header.height, &header.channels, 0)
                          : nullptr;
    if (levels == nullptr) {
        throw Error({file},
                    "this cannot be read as a PNG, or is far past the limit on an image's size; save it again with 8 "
                    "or 16 bits");
    }
    return {static_cast<std::size_t>(header.width),
            static_cast<std::size_t>(header.height),
            static_cast<std::size_t>(header.channels),
            {levels, stbi_image_free}};
}

std::string encode_png(const void* levels, const ImageHeader& header, PngLevels kind) {
    constexpr auto formats =
        std::to_array<png_uint_32>({PNG_FORMAT_GRAY, PNG_FORMAT_GA, PNG_FORMAT_RGB, PNG_FORMAT_RGBA});
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(header.width),
                    .height = static_cast<png_uint_32>(header.height),
                    .format = formats.at(static_cast<std::size_t>(header.channels - 1))};
    if (kind == PngLevels::heights) {
        image.format |= PNG_FORMAT_FLAG_LINEAR;
        image.flags = PNG_IMAGE_FLAG_COLORSPACE_NOT_sRGB;
    } else if (kind == PngLevels::picture) {
        image.flags = PNG_IMAGE_FLAG_FAST;
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, 0);
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, levels, 0, nullptr) == 0) {
        throw std::bad_alloc();
    }
    return bytes.substr(0, size);
}

}  // namespace splinecast
