#include "formats/read_paint.hpp"

#include "core/srgb.hpp"
#include "formats/gltf/material_json.hpp"
#include "formats/images/images.hpp"

namespace splinecast {

// A paint is spelled in glTF's terms, since that fixes the order of its keys, and so the bytes of a model.
Paint load_paint(const PaintOptions& options, Inputs& inputs) {
    constexpr double plaster_roughness = 0.8;
    const glm::dvec3& colour = options.color;
    Json surface{
        {"baseColorFactor", {srgb::to_linear(colour.x), srgb::to_linear(colour.y), srgb::to_linear(colour.z), 1}},
        {"metallicFactor", 0},
        {"roughnessFactor", plaster_roughness}};
    std::vector<Texture> textures;
    if (!options.texture.empty()) {
        textures.push_back({{checked_image(inputs.read(options.texture), {options.texture.string()})}});
        surface["baseColorTexture"] = {{"index", 0}};
    }
    return Paint(std::make_shared<const Material>(material_from_gltf(
        {{"name", "paint"}, {"pbrMetallicRoughness", surface}, {"doubleSided", options.double_sided}},
        std::move(textures))));
}

Paint read_paint(const PaintOptions& options, Diagnostics& diagnostics) {
    Inputs inputs(diagnostics);
    return load_paint(options, inputs);
}

}  // namespace splinecast
