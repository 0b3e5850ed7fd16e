#include "core/srgb.hpp"
#include "formats/gltf/material_json.hpp"
#include "formats/images/images.hpp"
#include "platform/input_file.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

Paint read_paint(const PaintOptions& options, Diagnostics& diagnostics) {
    constexpr double plaster_roughness = 0.8;
    Material material;
    const glm::dvec3& colour = options.color;
    Json surface{
        {"baseColorFactor", {srgb::to_linear(colour.x), srgb::to_linear(colour.y), srgb::to_linear(colour.z), 1}},
        {"metallicFactor", 0},
        {"roughnessFactor", plaster_roughness}};
    if (!options.texture.empty()) {
        Diagnostics unused;
        const std::shared_ptr<const Image> image =
            ImageLoader({}, unused).from_bytes(read_file(options.texture, diagnostics), {});
        if (!image) {
            throw Error({options.texture.string()}, "this is not an image that can be read; save it as PNG or JPEG");
        }
        surface["baseColorTexture"] = {{"index", 0}};
        material.textures = {texture_of(image)};
        material.uv_sets = 1;
    }
    material.json =
        Json{{"name", "paint"}, {"pbrMetallicRoughness", surface}, {"doubleSided", options.double_sided}}.dump();
    return Paint(std::make_shared<const Material>(std::move(material)));
}

}  // namespace splinecast
