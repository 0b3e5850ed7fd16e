#include "formats/mesh_file/mesh_file.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/srgb.hpp"

namespace splinecast {

void MeshReading::note(const std::string& text) const {
    inputs.diagnostics().guesses.push_back(fmt::format("{}: {}", file.string(), text));
}

void MeshFile::add(Primitive primitive, const Matrix& place) {
    if (primitive.geometry.indices.empty()) {
        return;
    }
    if (primitives.empty()) {
        origin = origin_near(place * glm::dvec4(primitive.geometry.positions[primitive.geometry.indices.front()], 1));
    }
    Matrix from_origin = place;
    from_origin[3] -= glm::dvec4(origin, 0);
    transform_geometry(primitive.geometry, from_origin);
    primitives.push_back(std::move(primitive));
}

void MeshFile::add_copies(const Primitive& primitive, const std::vector<Matrix>& places) {
    const std::size_t first = primitives.size();
    for (const Matrix& place : places) {
        add(primitive, place);
        if (primitives.size() > first + 1) {
            append_geometry(primitives[first].geometry, primitives.back().geometry);
            primitives.pop_back();
        }
    }
}

Vec3 origin_near(const Vec3& position) {
    const auto on_axis = [](double value) {
        return std::abs(value) >= far_from_zero && std::abs(value) <= limits::coordinate ? std::round(value) : 0;
    };
    return {on_axis(position.x), on_axis(position.y), on_axis(position.z)};
}

glm::vec4 linear_colour(const glm::vec4& colour) {
    return {srgb::to_linear(colour.r), srgb::to_linear(colour.g), srgb::to_linear(colour.b),
            std::clamp(colour.a, 0.0F, 1.0F)};
}

std::vector<Attribute> usual_attributes(bool has_uvs, bool has_colours) {
    std::vector<Attribute> attributes;
    if (has_uvs) {
        attributes.push_back({"TEXCOORD_0", 2});
    }
    if (has_colours) {
        attributes.push_back({"COLOR_0", 4});
    }
    return attributes;
}

void check_corner_count(std::size_t count, const Location& place) {
    if (count > limits::face_corners) {
        throw Error(place, fmt::format("a face has {} corners, past the limit of {}; triangulate it", count,
                                       limits::face_corners));
    }
}

}  // namespace splinecast
