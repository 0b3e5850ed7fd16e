#include "mesh/primitive.hpp"

#include <span>

namespace splinecast {
namespace {

template <typename Value>
std::vector<Value> gather(const std::vector<Value>& values, const std::vector<Index>& order, std::size_t width = 1) {
    std::vector<Value> result;
    if (!values.empty()) {
        result.reserve(order.size() * width);
        for (const Index index : order) {
            for (const Value& value : std::span(values).subspan(index * width, width)) {
                result.push_back(value);
            }
        }
    }
    return result;
}

template <typename Value>
void append(std::vector<Value>& values, const std::vector<Value>& more) {
    values.insert(values.end(), more.begin(), more.end());
}

}  // namespace

std::size_t Surface::attribute_width() const {
    std::size_t width = 0;
    for (const Attribute& attribute : attributes) {
        width += attribute.width;
    }
    return width;
}

std::optional<std::size_t> Surface::attribute_offset(const std::string& name) const {
    std::size_t offset = 0;
    for (const Attribute& attribute : attributes) {
        if (attribute.name == name) {
            return offset;
        }
        offset += attribute.width;
    }
    return std::nullopt;
}

void Geometry::clear() {
    positions.clear();
    normals.clear();
    tangents.clear();
    attributes.clear();
    indices.clear();
}

std::size_t count_triangles(const std::vector<Primitive>& primitives) {
    std::size_t count = 0;
    for (const Primitive& primitive : primitives) {
        count += primitive.geometry.triangle_count();
    }
    return count;
}

Box bounds_of(std::span<const Geometry> parts) {
    Box bounds;
    for (const Geometry& part : parts) {
        std::ranges::for_each(part.positions, [&](const glm::vec3& position) { bounds.add(position); });
    }
    return bounds;
}

Geometry gather_vertices(const Geometry& geometry, const std::vector<Index>& order) {
    return {.positions = gather(geometry.positions, order),
            .normals = gather(geometry.normals, order),
            .tangents = gather(geometry.tangents, order),
            .attributes = gather(geometry.attributes, order, geometry.attribute_width())};
}

void append_geometry(Geometry& geometry, const Geometry& more) {
    const auto base = static_cast<Index>(geometry.positions.size());
    for (const Index index : more.indices) {
        geometry.indices.push_back(base + index);
    }
    append(geometry.positions, more.positions);
    append(geometry.normals, more.normals);
    append(geometry.tangents, more.tangents);
    append(geometry.attributes, more.attributes);
}

}  // namespace splinecast
