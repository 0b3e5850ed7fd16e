#include "mesh/tile/sliced_tile.hpp"

#include <algorithm>
#include <utility>

#include "core/distinct.hpp"

namespace splinecast {
namespace {

SlicedTile::Group group_of(const Tile& tile, const glm::vec3& position) {
    return {position.z, strip_number(tile.partings, position.x)};
}

Geometry without_caps(const Tile& tile, std::size_t primitive, const std::vector<std::size_t>& caps) {
    Geometry geometry = tile.primitives[primitive].geometry;
    constexpr Index dropped = std::numeric_limits<Index>::max();
    for (const std::size_t cap : caps) {
        for (const auto& [owner, face] : tile.caps[cap].faces) {
            if (owner == primitive) {
                std::fill_n(&geometry.indices[3 * face], 3, dropped);
            }
        }
    }
    std::erase(geometry.indices, dropped);
    return geometry;
}

/// The vertices that triangles use, in order of their groups.
Geometry sorted_by_group(const Tile& tile, Geometry geometry) {
    std::vector<Index> numbers(geometry.positions.size(), 0);
    std::vector<Index> order;
    for (const Index index : geometry.indices) {
        if (std::exchange(numbers[index], 1) == 0) {
            order.push_back(index);
        }
    }
    std::ranges::stable_sort(order, {}, [&](Index index) { return group_of(tile, geometry.positions[index]); });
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
    std::vector<float> values(vectors.empty() ? 0 : vectors.size() + SlicedPrimitive::padding);
    std::ranges::transform(vectors, values.begin(), [&](const Vector& vector) { return vector[axis]; });
    return values;
}

SlicedPrimitive lay_out(const Tile& tile, Geometry sorted, const std::vector<SlicedTile::Group>& groups) {
    SlicedPrimitive primitive{
        .x = component(sorted.positions, 0),
        .y = component(sorted.positions, 1),
        .normal = {component(sorted.normals, 0), component(sorted.normals, 1), component(sorted.normals, 2)},
        .tangent = {component(sorted.tangents, 0), component(sorted.tangents, 1), component(sorted.tangents, 2),
                    component(sorted.tangents, 3)},
        .attributes = std::move(sorted.attributes),
        .indices = std::move(sorted.indices),
        .group_starts = {0}};
    Index vertex = 0;
    for (const SlicedTile::Group& group : groups) {
        while (vertex < sorted.positions.size() && group_of(tile, sorted.positions[vertex]) == group) {
            ++vertex;
        }
        primitive.group_starts.push_back(vertex);
    }
    return primitive;
}

}  // namespace

int strip_number(const std::vector<float>& partings, float x) {
    if (partings.empty() || x <= partings.front()) {
        return 0;
    }
    return x < partings.back() ? 1 : 2;
}

SlicedTile::SlicedTile(const Tile& tile, const Cutting& cutting) {
    std::vector<Geometry> parts;
    for (std::size_t i = 0; i < tile.primitives.size(); ++i) {
        const Geometry whole = without_caps(tile, i, cutting.dropped_caps);
        parts.push_back(
            sorted_by_group(tile, tile.is_prism ? repeat_prism(whole, cutting.planes) : cut_geometry(whole, cutting)));
        for (const glm::vec3& position : parts.back().positions) {
            if (groups.empty() || groups.back() != group_of(tile, position)) {
                groups.push_back(group_of(tile, position));
            }
        }
    }
    sort_distinct(groups);
    for (Geometry& part : parts) {
        primitives.push_back(lay_out(tile, std::move(part), groups));
    }
}

}  // namespace splinecast
