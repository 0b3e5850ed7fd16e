#include "formats/images/png_writer.hpp"

#include <map>

#include <fmt/core.h>

#include "formats/images/pixels.hpp"
#include "render/picture.hpp"

namespace splinecast {
namespace {

/// Makes the Look of each material. Each image is decoded once, and one in WebP or KTX2, which cannot be, leaves
/// the plain colour.
class LookMaker {
public:
    Look operator()(const Material* material) {
        constexpr double plain_grey = 0.8;
        if (material == nullptr) {
            return {.colour = {Vec3(plain_grey), 1}};
        }
        // A picture has no emissive maps, and without its map the whole surface would glow.
        Look look{.colour = material->colour,
                  .glow = material->emissive_map ? Vec3(0) : material->emissive,
                  .alpha_mode = material->alpha_mode,
                  .cutoff = material->alpha_cutoff,
                  .unlit = material->unlit};
        if (const std::optional<TextureMap>& map = material->colour_map) {
            look.uv_set = map->uv_set;
            look.uv_transform = map->uv_transform;
            set_texture(material->textures.at(map->texture), look);
        }
        return look;
    }

private:
    void set_texture(const Texture& texture, Look& look) {
        look.sampler = texture.sampler;
        for (const std::shared_ptr<const Image>& image : texture.images) {
            const auto [known, is_new] = decoded_.try_emplace(image->bytes);
            if (std::optional<Bitmap> bitmap = is_new ? decode_bitmap(image->bytes) : std::nullopt) {
                known->second = std::make_shared<const Texels>(std::move(*bitmap));
            } else if (const std::optional<ImageHeader> header =
                           is_new ? read_image_header(image->bytes) : std::nullopt) {
                throw Error(
                    fmt::format("a texture of {}x{} pixels cannot be drawn, since it is damaged or past the limit of "
                                "256 MiB once decoded; save it again, smaller",
                                header->width, header->height));
            }
            look.texels = look.texels ? look.texels : known->second;
        }
    }

    std::map<std::string_view, std::shared_ptr<const Texels>> decoded_;
};

}  // namespace

void write_png(const Model& model, const Output& output, const std::vector<Warning>& warnings, Sink& sink) {
    OutputStream& file = sink.open(output.file);
    const glm::ivec2 size = output.picture.size;
    file.append(encode_png(draw_picture(model, LookMaker(), output.picture, warnings).data(), {size.x, size.y, 3},
                           PngLevels::picture));
}

}  // namespace splinecast
