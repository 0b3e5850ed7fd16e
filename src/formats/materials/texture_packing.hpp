// Moving maps of single values into and out of the channels where glTF keeps them.
#pragma once

#include <map>
#include <optional>
#include <utility>

#include "mesh/material.hpp"

namespace splinecast {

using SharedImage = std::shared_ptr<const Image>;

enum class ImageChannel { red, green, blue, alpha, luminance };

/// An image that is read as one value for each pixel.
struct ValueImage {
    SharedImage image;
    std::optional<ImageChannel> channel;  // Empty: it is judged from the image.

    auto operator<=>(const ValueImage&) const = default;
};

/// A colour texture with its opacity in alpha.
struct Cutout {
    SharedImage image;
    AlphaMode mode = AlphaMode::opaque;
    bool is_whole = true;  // False if the opacity could not be decoded, and is left out.
};

/// What an image in a slot for surface relief holds.
enum class ReliefMap { normals, heights, colours };

/// Each result is made once, however many materials ask for it.
class TexturePacker {
public:
    /// `colour` may be null, for white. An opacity map's alpha is used if it has any, and otherwise its luminance.
    [[nodiscard]] Cutout with_opacity(const SharedImage& colour, const ValueImage& opacity);

    /// Whether a colour texture's alpha is plainly a cut-out, and not some other value that is kept there.
    [[nodiscard]] bool has_holes(const SharedImage& colour);

    /// Roughness in green and metal in blue. A null image gives 1 there. Null if either cannot be decoded.
    [[nodiscard]] SharedImage metal_rough(const ValueImage& roughness, const ValueImage& metal);

    /// An image that cannot be decoded is taken to hold normals.
    [[nodiscard]] ReliefMap relief_of(const SharedImage& image);

private:
    std::map<std::pair<SharedImage, ValueImage>, Cutout> cutouts_;
    std::map<std::pair<ValueImage, ValueImage>, SharedImage> metal_roughs_;
    std::map<SharedImage, bool> holes_;
    std::map<SharedImage, ReliefMap> reliefs_;
};

/// A PNG of a colour texture's opacity, for MTL's `map_d`. Programs differ on whether they read its grey or its alpha,
/// so it is in both. With a cutoff, each pixel is all or nothing. Empty if every pixel is opaque, or none is decoded.
[[nodiscard]] std::string opacity_png(const Image& image, std::optional<double> cutoff);

}  // namespace splinecast
