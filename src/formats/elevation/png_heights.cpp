#include "formats/elevation/png_heights.hpp"

#include <climits>

#include <fmt/core.h>

#include "core/names.hpp"
#include "formats/images/pixels.hpp"

namespace splinecast {
namespace {

glm::uvec3 bytes_of_colour(const std::uint16_t* pixel) {
    return glm::uvec3(pixel[0], pixel[1], pixel[2]) >> unsigned{CHAR_BIT};
}

float encoded_height(const std::uint16_t* pixel, TerrainEncoding encoding) {
    constexpr double byte = 256;
    constexpr double mapbox_base = -10'000;
    constexpr double mapbox_step = 0.1;
    constexpr double terrarium_base = -32'768;
    const Vec3 colour(bytes_of_colour(pixel));
    const double number = (colour.r * byte + colour.g) * byte + colour.b;
    return static_cast<float>(encoding == TerrainEncoding::mapbox ? mapbox_base + mapbox_step * number
                                                                  : terrarium_base + number / byte);
}

/// On land, either encoding keeps red within a narrow range, while a lower byte runs through all of its values.
std::optional<TerrainEncoding> likely_encoding(const DeepPixels& image) {
    constexpr unsigned most_mapbox_red = 2;
    constexpr std::array<unsigned, 2> terrarium_reds{126, 162};
    constexpr unsigned wide = 200;
    glm::uvec3 least(UCHAR_MAX);
    glm::uvec3 most(0);
    for (std::size_t i = 0; image.channels >= 3 && i < image.columns * image.rows; ++i) {
        const glm::uvec3 colour = bytes_of_colour(image.levels.get() + i * image.channels);
        least = glm::min(least, colour);
        most = glm::max(most, colour);
    }
    if (least.r >= 1 && most.r <= most_mapbox_red && most.b > least.b + wide) {
        return TerrainEncoding::mapbox;
    }
    const bool is_terrarium = least.r >= terrarium_reds[0] && most.r <= terrarium_reds[1] &&
                              (most.g > least.g + wide || most.b > least.b + wide);
    return is_terrarium ? std::optional(TerrainEncoding::terrarium) : std::nullopt;
}

/// Some programs leave an alpha channel that is all zero, which hides nothing.
void mark_transparent(const DeepPixels& image, Raster& raster) {
    const auto is_clear = [&](std::size_t i) { return image.levels.get()[(i + 1) * image.channels - 1] == 0; };
    bool shows_any = false;
    for (std::size_t i = 0; i < raster.values.size() && !shows_any; ++i) {
        shows_any = !is_clear(i);
    }
    for (std::size_t i = 0; i < raster.values.size() && shows_any; ++i) {
        raster.values[i] = is_clear(i) ? NAN : raster.values[i];
    }
}

}  // namespace

Raster read_png_heights(const std::string& bytes, TerrainEncoding encoding, const std::string& file,
                        Diagnostics& diagnostics) {
    const DeepPixels image = decode_deep_png(bytes, file);
    const bool is_colour = image.channels >= 3;
    if (encoding != TerrainEncoding::grey && !is_colour) {
        throw Error({file}, "it is grey, and an encoding needs red, green and blue; leave --terrain-encoding out");
    }
    if (const auto likely = likely_encoding(image); likely && likely != encoding) {
        diagnostics.warnings.push_back(
            {WarningKind::doubt, fmt::format("{}: its colours look like encoded heights; give --terrain-encoding {}",
                                             file, names::of(names::terrain_encodings, *likely))});
    }
    Raster raster{image.columns, image.rows, std::vector<float>(image.columns * image.rows)};
    for (std::size_t i = 0; i < raster.values.size(); ++i) {
        const std::uint16_t* pixel = image.levels.get() + i * image.channels;
        const int grey = is_colour ? (pixel[0] + pixel[1] + pixel[2] + 1) / 3 : pixel[0];
        raster.values[i] =
            encoding == TerrainEncoding::grey ? static_cast<float>(grey) : encoded_height(pixel, encoding);
    }
    if (image.channels % 2 == 0) {
        mark_transparent(image, raster);
    }
    return raster;
}

}  // namespace splinecast
