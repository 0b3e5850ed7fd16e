#include "mesh/processing/tidy.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "mesh/processing/normals.hpp"
#include "mesh/processing/weld.hpp"

namespace splinecast {
namespace {

/// Every face of every primitive, as position numbers that start with the least, so that repeats are equal.
std::vector<Face> list_faces(const std::vector<Primitive>& primitives) {
    const Places places(primitives);
    std::vector<Face> faces;
    for (std::size_t p = 0; p < primitives.size(); ++p) {
        const std::vector<Index>& indices = primitives[p].geometry.indices;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            faces.push_back(
                least_first({places.of(p, indices[i]), places.of(p, indices[i + 1]), places.of(p, indices[i + 2])}));
        }
    }
    return faces;
}

void drop_useless_faces(std::vector<Primitive>& primitives) {
    const std::vector<Face> faces = list_faces(primitives);
    const std::vector<Index> numbers = number_faces(faces);
    std::size_t face = 0;
    Index distinct = 0;
    for (Primitive& primitive : primitives) {
        std::vector<Index> kept;
        const std::vector<Index>& indices = primitive.geometry.indices;
        for (std::size_t i = 0; i < indices.size(); i += 3, ++face) {
            const auto [a, b, c] = faces[face];
            const bool is_new = numbers[face] == distinct;
            distinct += is_new ? 1 : 0;
            if (is_new && a != b && b != c && c != a) {
                kept.insert(kept.end(), {indices[i], indices[i + 1], indices[i + 2]});
            }
        }
        primitive.geometry.indices = std::move(kept);
    }
    std::erase_if(primitives, [](const Primitive& primitive) { return primitive.geometry.indices.empty(); });
}

/// glTF forbids a texture whose UV set is absent. Viewers would use zeros, so this stores zeros.
void add_missing_uv_sets(Primitive& primitive) {
    Surface& surface = primitive.surface;
    const std::size_t old_width = surface.attribute_width();
    for (std::size_t set = 0; surface.material && set < surface.material->uv_sets; ++set) {
        const std::string name = "TEXCOORD_" + std::to_string(set);
        if (!surface.attribute_offset(name)) {
            surface.attributes.push_back({name, 2});
        }
    }
    const std::size_t width = surface.attribute_width();
    std::vector<float> values(primitive.geometry.positions.size() * width);
    for (std::size_t i = 0; i < primitive.geometry.attributes.size(); ++i) {
        const float value = primitive.geometry.attributes[i];
        values[i / old_width * width + i % old_width] = std::isfinite(value) ? value : 0;
    }
    primitive.geometry.attributes = std::move(values);
}

std::vector<Primitive> join_alike(std::vector<Primitive> primitives) {
    std::vector<Primitive> joined;
    std::map<std::pair<const Material*, std::string>, std::size_t> places;
    for (Primitive& primitive : primitives) {
        std::string layout = primitive.surface.has_tangents ? "T" : "";
        for (const Attribute& attribute : primitive.surface.attributes) {
            layout += attribute.name + ":" + std::to_string(attribute.width);
        }
        primitive.geometry.normals.resize(primitive.geometry.positions.size(), glm::vec3(0));
        const auto [place, is_new] = places.try_emplace({primitive.surface.material.get(), layout}, joined.size());
        if (is_new) {
            joined.push_back(std::move(primitive));
        } else {
            append_geometry(joined[place->second].geometry, primitive.geometry);
        }
    }
    return joined;
}

}  // namespace

std::vector<Primitive> tidy_primitives(std::vector<Primitive> primitives) {
    drop_useless_faces(primitives);
    primitives = join_alike(std::move(primitives));
    for (Primitive& primitive : primitives) {
        add_missing_uv_sets(primitive);
        primitive.has_made_normals = std::ranges::all_of(
            primitive.geometry.normals, [](const glm::vec3& normal) { return normal == glm::vec3(0); });
        mend_normals(primitive.geometry);
        weld_vertices(primitive.geometry);
    }
    return primitives;
}

}  // namespace splinecast
