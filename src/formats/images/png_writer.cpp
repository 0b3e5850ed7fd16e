// A picture of the model. It turns glTF's materials into looks.
#include <map>

#include "formats/common/output.hpp"
#include "formats/gltf/material_json.hpp"
#include "formats/images/pixels.hpp"
#include "render/picture.hpp"

namespace splinecast {
namespace {

// glTF's numbers for a sampler's settings.
constexpr int gltf_nearest = 9728;
constexpr int gltf_clamp = 33071;
constexpr int gltf_mirror = 33648;

Wrap wrap_of(const Json& mode) {
    if (mode == gltf_clamp) {
        return Wrap::clamp;
    }
    return mode == gltf_mirror ? Wrap::mirror : Wrap::repeat;
}

/// Each image is decoded once. One that cannot be, such as WebP or KTX2, leaves the plain colour.
class LookMaker {
public:
    Look operator()(const Material* material) {
        constexpr double plain_grey = 0.8;
        if (material == nullptr) {
            return {.colour = {Vec3(plain_grey), 1}};
        }
        const Json json = Json::parse(material->json);
        const Json& surface = member_or_null(json, "pbrMetallicRoughness");
        const Json& colour = member_or_null(surface, "baseColorFactor");
        Look look{
            .colour = {item_or(colour, 0, 1), item_or(colour, 1, 1), item_or(colour, 2, 1), item_or(colour, 3, 1)},
            .cutoff = number_or(member_or_null(json, "alphaCutoff"), 0.5),
            .unlit = member_or_null(json, "extensions").contains("KHR_materials_unlit")};
        if (const Json& mode = member_or_null(json, "alphaMode"); mode == "MASK" || mode == "BLEND") {
            look.opacity = mode == "MASK" ? Look::Opacity::mask : Look::Opacity::blend;
        }
        if (const Json& glow = member_or_null(json, "emissiveFactor"); !json.contains("emissiveTexture")) {
            look.glow = {item_or(glow, 0, 0), item_or(glow, 1, 0), item_or(glow, 2, 0)};
        }
        if (const Json& reference = member_or_null(surface, "baseColorTexture"); reference.contains("index")) {
            look.uv_set = uv_set_of(reference);
            look.uv_transform = texture_transform(reference);
            set_texture(material->textures.at(reference["index"].get<std::size_t>()), look);
        }
        return look;
    }

private:
    void set_texture(const Texture& texture, Look& look) {
        const Json json = Json::parse(texture.json);
        const Json& sampler = member_or_null(json, "sampler");
        look.sampler = {{wrap_of(member_or_null(sampler, "wrapS")), wrap_of(member_or_null(sampler, "wrapT"))},
                        member_or_null(sampler, "magFilter") == gltf_nearest};
        for (const std::shared_ptr<const Image>& image : texture.images) {
            const auto [known, is_new] = decoded_.try_emplace(image->bytes);
            if (std::optional<Bitmap> bitmap = is_new ? decode_bitmap(image->bytes) : std::nullopt) {
                known->second = std::make_shared<const Texels>(std::move(*bitmap));
            }
            look.texels = look.texels ? look.texels : known->second;
        }
    }

    std::map<std::string_view, std::shared_ptr<const Texels>> decoded_;
};

}  // namespace

void write_png(const std::vector<Layer>& layers, const Output& output, Sink& sink) {
    OutputStream& file = sink.open(output.file);
    const glm::ivec2 size = output.picture.size;
    file.append(encode_png(draw_picture(layers, LookMaker(), output.picture).data(), {size.x, size.y, 3}));
}

}  // namespace splinecast
