#include "formats/materials/texture_packing.hpp"

#include "core/job.hpp"
#include "core/limits.hpp"
#include "formats/images/pixels.hpp"

namespace splinecast {
namespace {

using Pixel = Bitmap::Pixel;

constexpr unsigned char full_level = 0xFF;
constexpr std::size_t alpha_index = 3;

std::optional<Bitmap> bitmap_or_white(const SharedImage& image) {
    return image ? decode_bitmap(image->bytes) : Bitmap{1, 1, {{full_level, full_level, full_level, full_level}}};
}

bool has_alpha(const Bitmap& bitmap) {
    return std::ranges::any_of(bitmap.pixels, [](const Pixel& pixel) { return pixel[alpha_index] < full_level; });
}

bool is_grey(const Bitmap& bitmap) {
    constexpr int compression_noise = 8;
    return std::ranges::all_of(bitmap.pixels, [](const Pixel& pixel) {
        const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
        return most - least <= compression_noise;
    });
}

unsigned char level_in(const Pixel& pixel, ImageChannel channel) {
    const Vec3 rec_709_weights(0.2126, 0.7152, 0.0722);
    return channel == ImageChannel::luminance
               ? static_cast<unsigned char>(std::lround(glm::dot(rec_709_weights, Vec3(pixel[0], pixel[1], pixel[2]))))
               : pixel.at(static_cast<std::size_t>(channel));
}

/// Merges two bitmaps pixel by pixel, at the finer of their sizes on each axis, or else at the first one's.
template <typename Merge>
Bitmap merged_bitmaps(const Bitmap& first, const Bitmap& second, const Merge& merge) {
    Bitmap result{std::max(first.width, second.width), std::max(first.height, second.height)};
    if (static_cast<double>(result.width) * result.height * sizeof(Pixel) > limits::image_bytes) {
        result = {first.width, first.height};
    }
    const auto nearest = [&](const Bitmap& bitmap, std::int64_t column, std::int64_t row) {
        return bitmap.pixels[static_cast<std::size_t>(row * bitmap.height / result.height * bitmap.width +
                                                      column * bitmap.width / result.width)];
    };
    for (int row = 0; row < result.height; ++row) {
        stop_if_cancelled();
        for (int column = 0; column < result.width; ++column) {
            result.pixels.push_back(merge(nearest(first, column, row), nearest(second, column, row)));
        }
    }
    return result;
}

SharedImage as_png(const Bitmap& bitmap) {
    return std::make_shared<const Image>(
        Image{"image/png", "png", encode_png(bitmap.pixels.data(), {bitmap.width, bitmap.height, sizeof(Pixel)})});
}

/// Leaves and wire are in between only at their edges, and need no sorting as a mask. Glass is in between all over.
AlphaMode alpha_mode_for(const Bitmap& bitmap) {
    constexpr int margin = 16;
    const auto between = std::ranges::count_if(bitmap.pixels, [](const Pixel& pixel) {
        return pixel[alpha_index] >= margin && pixel[alpha_index] <= full_level - margin;
    });
    return 2 * between > std::ssize(bitmap.pixels) ? AlphaMode::blend : AlphaMode::mask;
}

Cutout cutout_of(const SharedImage& colour, const ValueImage& opacity) {
    const std::optional<Bitmap> colours = bitmap_or_white(colour);
    const bool is_one_image = colour && colour->bytes == opacity.image->bytes;
    const std::optional<Bitmap> mask = is_one_image ? colours : decode_bitmap(opacity.image->bytes);
    if (!colours || !mask) {
        return {colour, is_one_image ? AlphaMode::mask : AlphaMode::opaque, is_one_image};
    }
    // Exporters name the colour texture as the opacity map to mean its alpha, even where that is all opaque.
    const bool means_alpha = has_alpha(*mask) || (is_one_image && !is_grey(*mask));
    const ImageChannel channel = opacity.channel.value_or(means_alpha ? ImageChannel::alpha : ImageChannel::luminance);
    if (is_one_image && channel == ImageChannel::alpha) {
        return {colour, alpha_mode_for(*mask)};
    }
    const Bitmap merged = merged_bitmaps(*colours, *mask, [&](const Pixel& seen, const Pixel& value) {
        return Pixel{seen[0], seen[1], seen[2], level_in(value, channel)};
    });
    return {as_png(merged), alpha_mode_for(merged)};
}

SharedImage metal_rough_of(const ValueImage& roughness, const ValueImage& metal) {
    const std::optional<Bitmap> roughs = bitmap_or_white(roughness.image);
    const std::optional<Bitmap> metals = bitmap_or_white(metal.image);
    if (!roughs || !metals) {
        return nullptr;
    }
    // One image for both is already packed as glTF's are. If it is grey, every channel is the same.
    const bool is_packed = roughness.image == metal.image;
    const ImageChannel rough_channel =
        roughness.channel.value_or(is_packed ? ImageChannel::green : ImageChannel::luminance);
    const ImageChannel metal_channel = metal.channel.value_or(is_packed ? ImageChannel::blue : ImageChannel::luminance);
    return as_png(merged_bitmaps(*roughs, *metals, [&](const Pixel& rough, const Pixel& metallic) {
        return Pixel{full_level, level_in(rough, rough_channel), level_in(metallic, metal_channel), full_level};
    }));
}

/// A tangent-space normal map points out of the surface on average. Black is an atlas's unused room.
ReliefMap judge_relief(const Bitmap& bitmap) {
    if (is_grey(bitmap)) {
        return ReliefMap::heights;
    }
    Vec3 sum(0);
    for (const Pixel& pixel : bitmap.pixels) {
        const Vec3 levels(pixel[0], pixel[1], pixel[2]);
        sum += levels == Vec3(0) ? levels : levels * (2.0 / full_level) - 1.0;
    }
    return sum.z > 2 * glm::length(Vec2(sum)) ? ReliefMap::normals : ReliefMap::colours;
}

template <typename Results, typename Make>
auto remembered(Results& results, const typename Results::key_type& key, const Make& make) {
    const auto known = results.find(key);
    return known != results.end() ? known->second : results.emplace(key, make()).first->second;
}

}  // namespace

Cutout TexturePacker::with_opacity(const SharedImage& colour, const ValueImage& opacity) {
    return remembered(cutouts_, {colour, opacity}, [&] { return cutout_of(colour, opacity); });
}

bool TexturePacker::has_holes(const SharedImage& colour) {
    return remembered(holes_, colour, [&] {
        const bool may_have_alpha =
            colour->extension == "png" && read_image_header(colour->bytes).value_or(ImageHeader{}).channels % 2 == 0;
        const std::optional<Bitmap> bitmap = may_have_alpha ? decode_bitmap(colour->bytes) : std::nullopt;
        const auto has_level = [&](unsigned char level) {
            return std::ranges::any_of(bitmap->pixels, [&](const Pixel& pixel) { return pixel[alpha_index] == level; });
        };
        return bitmap && has_level(0) && has_level(full_level) && alpha_mode_for(*bitmap) == AlphaMode::mask;
    });
}

SharedImage TexturePacker::metal_rough(const ValueImage& roughness, const ValueImage& metal) {
    return remembered(metal_roughs_, {roughness, metal}, [&] { return metal_rough_of(roughness, metal); });
}

ReliefMap TexturePacker::relief_of(const SharedImage& image) {
    return remembered(reliefs_, image, [&] {
        const std::optional<Bitmap> bitmap = decode_bitmap(image->bytes);
        return bitmap ? judge_relief(*bitmap) : ReliefMap::normals;
    });
}

std::string opacity_png(const Image& image, std::optional<double> cutoff) {
    std::optional<Bitmap> bitmap = decode_bitmap(image.bytes);
    if (!bitmap || !has_alpha(*bitmap)) {
        return {};
    }
    for (Pixel& pixel : bitmap->pixels) {
        const unsigned char kept = pixel[alpha_index] >= cutoff.value_or(0) * full_level ? full_level : 0;
        pixel.fill(cutoff ? kept : pixel[alpha_index]);
    }
    return as_png(*bitmap)->bytes;
}

}  // namespace splinecast
