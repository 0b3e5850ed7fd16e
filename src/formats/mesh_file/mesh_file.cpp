#include "formats/mesh_file/mesh_file.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/srgb.hpp"
#include "core/words.hpp"

namespace splinecast {
namespace {

template <typename Position>
Box bounds_of(std::span<const Position> positions, std::span<const Index> used) {
    Box bounds;
    for (std::size_t i = 0; i < (used.empty() ? positions.size() : used.size()); ++i) {
        bounds.add(positions[used.empty() ? i : used[i]]);
    }
    return bounds;
}

/// The middle, on each axis where all of the box is far from zero. What is past the limit is refused later, by its
/// value.
Vec3 origin_amid(const Box& bounds) {
    Vec3 origin(0);
    for (int axis = 0; axis < 3; ++axis) {
        const bool is_far = std::max(bounds.min[axis], -bounds.max[axis]) >= far_from_zero;
        origin[axis] =
            is_far && std::abs(bounds.centre()[axis]) <= limits::coordinate ? std::round(bounds.centre()[axis]) : 0;
    }
    return origin;
}

}  // namespace

void MeshReading::note(const std::string& text) const {
    inputs.diagnostics().guesses.push_back(fmt::format("{}: {}", file.string(), text));
}

void MeshReading::note_lost(std::initializer_list<std::pair<bool, const char*>> things) const {
    if (const std::string lost = list_of_those(things); !lost.empty()) {
        note("these are left out: " + lost);
    }
}

MeshFile placed_parts(MeshParts parts) {
    std::erase_if(parts,
                  [](const MeshPart& part) { return part.primitive.geometry.indices.empty() || part.places.empty(); });
    Box bounds;
    for (const MeshPart& part : parts) {
        const Box own = bounds_of<glm::vec3>(part.primitive.geometry.positions, part.primitive.geometry.indices);
        for (const Matrix& place : part.places) {
            bounds.add(place * glm::dvec4(own.min, 1));
            bounds.add(place * glm::dvec4(own.max, 1));
        }
    }
    MeshFile file{.origin = origin_amid(bounds)};
    for (auto& [primitive, places] : parts) {
        Geometry once = std::exchange(primitive.geometry, {});
        for (Matrix& place : places) {
            stop_if_cancelled();
            place[3] -= glm::dvec4(file.origin, 0);
            Geometry copy = &place == &places.back() ? std::exchange(once, {}) : once;
            transform_geometry(copy, place);
            places.size() == 1 ? std::swap(primitive.geometry, copy) : append_geometry(primitive.geometry, copy);
        }
        file.primitives.push_back(std::move(primitive));
    }
    return file;
}

LocalPositions localised(std::span<const Vec3> positions, std::span<const Index> used) {
    LocalPositions local{std::vector<glm::vec3>(positions.size()), origin_amid(bounds_of(positions, used))};
    std::ranges::transform(positions, local.positions.begin(),
                           [&](const Vec3& position) { return glm::vec3(position - local.origin); });
    return local;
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
