// A texture that is ready to be sampled at any size.
#pragma once

#include <array>
#include <vector>

#include <glm/vec4.hpp>

#include "core/geometry.hpp"
#include "mesh/material.hpp"

namespace splinecast {

/// Linear red, green and blue, and then opacity.
using Colour = glm::dvec4;

/// An image's pixels, row by row from the top, in sRGB with an opacity.
struct Bitmap {
    using Pixel = std::array<unsigned char, 4>;

    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;
};

class Texels {
public:
    /// The bitmap must have at least one pixel.
    explicit Texels(Bitmap bitmap);

    /// The mean colour around `uv`, over about `span` units of UV.
    [[nodiscard]] Colour sample(const Vec2& uv, double span, const Sampler& sampler) const;

private:
    std::vector<Bitmap> levels_;  // Mipmap levels: each is half the size of the one before.
};

}  // namespace splinecast
