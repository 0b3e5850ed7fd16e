#include "render/texels.hpp"

#include "core/srgb.hpp"

namespace splinecast {
namespace {

Colour colour_at(const Bitmap& bitmap, int x, int y) {
    static const std::vector<double> linear = [] {
        std::vector<double> values;
        for (int level = 0; level <= srgb::brightest; ++level) {
            values.push_back(srgb::to_linear(level / srgb::brightest));
        }
        return values;
    }();
    const auto [red, green, blue, opacity] = bitmap.pixels[static_cast<unsigned>(y * bitmap.width + x)];
    return {linear[red], linear[green], linear[blue], opacity / srgb::brightest};
}

/// The next mipmap level. Texels are weighted by opacity, or the hidden colour of transparent ones would fringe a
/// cut-out.
Bitmap halved(const Bitmap& whole) {
    constexpr double least_say = 1e-6;
    Bitmap half{(whole.width + 1) / 2, (whole.height + 1) / 2};
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            Colour sum(0);
            for (int i = 0; i < 4; ++i) {
                const Colour one = colour_at(whole, std::min(2 * x + i % 2, whole.width - 1),
                                             std::min(2 * y + i / 2, whole.height - 1));
                sum += Colour(Vec3(one), 1) * (one.a + least_say);
            }
            half.pixels.push_back({srgb::level_of(sum.r / sum.a), srgb::level_of(sum.g / sum.a),
                                   srgb::level_of(sum.b / sum.a),
                                   static_cast<unsigned char>(std::lround(sum.a / 4 * srgb::brightest))});
        }
    }
    return half;
}

int wrapped_texel(double texel, int size, Wrap wrap) {
    const double period = wrap == Wrap::mirror ? 2.0 * size : size;
    if (wrap != Wrap::clamp) {
        texel -= std::floor(texel / period) * period;
        texel = wrap == Wrap::mirror ? std::min(texel, period - 1 - texel) : texel;
    }
    return static_cast<int>(std::min(size - 1.0, std::max(0.0, texel)));
}

}  // namespace

Texels::Texels(Bitmap bitmap) {
    levels_.push_back(std::move(bitmap));
    while (levels_.back().pixels.size() > 1) {
        levels_.push_back(halved(levels_.back()));
    }
}

Colour Texels::sample(const Vec2& uv, double span, const Sampler& sampler) const {
    const double texels = std::max(1.0, span * std::sqrt(static_cast<double>(levels_.front().pixels.size())));
    const Bitmap& level = levels_[std::min(static_cast<std::size_t>(std::ilogb(texels)), levels_.size() - 1)];
    const auto at = [&](const Vec2& texel) {
        return colour_at(level, wrapped_texel(texel.x, level.width, sampler.wraps[0]),
                         wrapped_texel(texel.y, level.height, sampler.wraps[1]));
    };
    const Vec2 place = uv * Vec2(level.width, level.height);
    if (sampler.blocky && texels == 1) {
        return at(glm::floor(place));
    }
    const Vec2 first = glm::floor(place - 0.5);
    const Vec2 share = place - 0.5 - first;
    return glm::mix(glm::mix(at(first), at(first + Vec2(1, 0)), share.x),
                    glm::mix(at(first + Vec2(0, 1)), at(first + 1.0), share.x), share.y);
}

}  // namespace splinecast
