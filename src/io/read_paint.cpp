#include "io/images.hpp"
#include "io/input_file.hpp"
#include "io/material_json.hpp"
#include "splinecast/io.hpp"

namespace splinecast {
namespace {

/// glTF's colour factors are linear. The constants are those of IEC 61966-2-1.
double linear_from_srgb(double value) {
    constexpr double knee = 0.04045;
    constexpr double slope = 12.92;
    constexpr double lift = 0.055;
    constexpr double power = 2.4;
    value = std::clamp(value, 0.0, 1.0);
    return value <= knee ? value / slope : std::min(1.0, std::pow((value + lift) / (1 + lift), power));
}

}  // namespace

Paint read_paint(const PaintOptions& options, Diagnostics& diagnostics) {
    constexpr double plaster_roughness = 0.8;
    Material material;
    const glm::dvec3& colour = options.color;
    Json surface{
        {"baseColorFactor", {linear_from_srgb(colour.x), linear_from_srgb(colour.y), linear_from_srgb(colour.z), 1}},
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
