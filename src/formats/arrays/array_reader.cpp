#include "formats/arrays/array_reader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "formats/images/images.hpp"
#include "mesh/processing/prepare.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

std::shared_ptr<const Material> material_of(const Appearance& appearance, const Location& place) {
    if (glm::clamp(appearance.color, 0.0, 1.0) != appearance.color) {
        throw Error(place, "its color is out of range; give each of its four numbers from 0 to 1");
    }
    Material material{.name = as_utf8(appearance.name),
                      .colour = appearance.color,
                      .alpha_mode = appearance.color.a < 1 ? AlphaMode::blend : AlphaMode::opaque,
                      .double_sided = appearance.double_sided};
    if (!appearance.texture.empty()) {
        material.textures.push_back({{checked_image(appearance.texture, place)}});
        material.colour_map = TextureMap{};
        material.uv_sets = 1;
    }
    return std::make_shared<const Material>(std::move(material));
}

void check_part(const PartArrays& part, std::size_t material_count, const Location& place) {
    const std::size_t vertices = part.positions.size();
    for (const auto& [name, size] :
         {std::pair{"normals", part.normals.size()}, {"uvs", part.uvs.size()}, {"colors", part.colors.size()}}) {
        if (size != 0 && size != vertices) {
            throw Error(place, fmt::format("it has {} {} and {} positions; give one for each position, or none", size,
                                           name, vertices));
        }
    }
    for (std::size_t i = 0; i < vertices; ++i) {
        if (const glm::vec3& p = part.positions[i]; !std::isfinite(glm::length(Vec3(p)))) {
            throw Error(place, fmt::format("position {} is ({}, {}, {}); give finite numbers", i, p.x, p.y, p.z));
        }
    }
    if (part.indices.size() % 3 != 0) {
        throw Error(place, fmt::format("it has {} indices; give three for each triangle", part.indices.size()));
    }
    if (!part.indices.empty() && std::ranges::max(part.indices) >= vertices) {
        throw Error(place, fmt::format("it has the index {}, but only {} positions; count them from 0",
                                       std::ranges::max(part.indices), vertices));
    }
    if (part.material && *part.material >= material_count) {
        throw Error(place, fmt::format("it uses material {}, but there are only {}; count them from 0", *part.material,
                                       material_count));
    }
}

Primitive primitive_of(const PartArrays& part, std::shared_ptr<const Material> material) {
    Primitive primitive{{std::move(material)},
                        {.positions = part.positions, .normals = part.normals, .indices = part.indices}};
    if (!part.uvs.empty()) {
        primitive.surface.attributes.push_back({"TEXCOORD_0", 2});
    }
    if (!part.colors.empty()) {
        primitive.surface.attributes.push_back({"COLOR_0", 4});
    }
    std::vector<float>& values = primitive.geometry.attributes;
    for (std::size_t i = 0; i < part.positions.size(); ++i) {
        if (!part.uvs.empty()) {
            values.insert(values.end(), {part.uvs[i].x, part.uvs[i].y});
        }
        if (!part.colors.empty()) {
            const glm::vec4 colour = glm::clamp(part.colors[i], 0.0F, 1.0F);
            values.insert(values.end(), {colour.r, colour.g, colour.b, colour.a});
        }
    }
    return primitive;
}

}  // namespace

std::vector<Primitive> read_arrays(const MeshArrays& arrays) {
    std::vector<std::shared_ptr<const Material>> materials;
    materials.reserve(arrays.materials.size());
    for (const Appearance& appearance : arrays.materials) {
        materials.push_back(material_of(appearance, {arrays.name, 0, fmt::format("materials[{}]", materials.size())}));
    }
    std::vector<Primitive> primitives;
    std::size_t triangles = 0;
    for (const PartArrays& part : arrays.parts) {
        check_part(part, materials.size(), {arrays.name, 0, fmt::format("parts[{}]", primitives.size())});
        primitives.push_back(primitive_of(part, part.material ? materials[*part.material] : nullptr));
        triangles += part.indices.size() / 3;
        check_base_triangle_count(static_cast<double>(triangles), arrays.name);
    }
    if (triangles == 0) {
        throw Error({arrays.name}, "it has no triangles; give it a part with positions and indices");
    }
    return primitives;
}

Path make_path(const std::vector<glm::dvec3>& points, const PathOptions& options) {
    PathDescription description;
    std::ranges::transform(points, std::back_inserter(description.points),
                           [](const Vec3& point) { return PathPoint{point}; });
    return Path(std::move(description), options);
}

Mesh make_mesh(const MeshArrays& arrays, const MeshOptions& options) {
    return Mesh(std::make_shared<const MeshData>(prepare_mesh(read_arrays(arrays), options, arrays.name)));
}

}  // namespace splinecast
