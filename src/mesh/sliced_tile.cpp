#include "mesh/sliced_tile.hpp"

#include <algorithm>
#include <utility>

namespace splinecast {
namespace {

/// The vertices that triangles use, in order of z.
Geometry sorted_by_z(Geometry geometry) {
    std::vector<Index> numbers(geometry.positions.size(), 0);
    std::vector<Index> order;
    for (const Index index : geometry.indices) {
        if (std::exchange(numbers[index], 1) == 0) {
            order.push_back(index);
        }
    }
    std::ranges::stable_sort(order, {}, [&](Index index) { return geometry.positions[index].z; });
    for (Index i = 0; i < order.size(); ++i) {
        numbers[order[i]] = i;
    }
    Geometry sorted = gather_vertices(geometry, order);
    sorted.indices = std::move(geometry.indices);
    for (Index& index : sorted.indices) {
        index = numbers[index];
    }
    return sorted;
}

template <typename Vector>
std::vector<float> component(const std::vector<Vector>& vectors, int axis) {
    std::vector<float> values(vectors.size());
    std::ranges::transform(vectors, values.begin(), [&](const Vector& vector) { return vector[axis]; });
    return values;
}

SlicedPrimitive lay_out(Geometry sorted, const std::vector<float>& slices) {
    SlicedPrimitive primitive{
        .x = component(sorted.positions, 0),
        .y = component(sorted.positions, 1),
        .normal = {component(sorted.normals, 0), component(sorted.normals, 1), component(sorted.normals, 2)},
        .tangent = {component(sorted.tangents, 0), component(sorted.tangents, 1), component(sorted.tangents, 2),
                    component(sorted.tangents, 3)},
        .attributes = std::move(sorted.attributes),
        .indices = std::move(sorted.indices),
        .slice_starts = {0}};
    Index vertex = 0;
    for (const float z : slices) {
        while (vertex < sorted.positions.size() && sorted.positions[vertex].z == z) {
            ++vertex;
        }
        primitive.slice_starts.push_back(vertex);
    }
    return primitive;
}

}  // namespace

SlicedTile::SlicedTile(const Tile& tile, const Cutting& cutting) {
    std::vector<Geometry> parts;
    for (const Primitive& primitive : tile.primitives) {
        parts.push_back(sorted_by_z(cut_geometry(primitive.geometry, cutting)));
        for (const glm::vec3& position : parts.back().positions) {
            if (slices.empty() || slices.back() != position.z) {
                slices.push_back(position.z);
            }
        }
    }
    std::ranges::sort(slices);
    slices.erase(std::unique(slices.begin(), slices.end()), slices.end());
    for (Geometry& part : parts) {
        primitives.push_back(lay_out(std::move(part), slices));
    }
}

}  // namespace splinecast
