#include "mesh/tile/tile.hpp"

#include <algorithm>

#include "core/clusters.hpp"

namespace splinecast {
namespace {

/// The z of each slice: the least of each cluster of z values, except that the last slice is at the greatest z, so that
/// the tile keeps its length.
std::vector<float> find_slices(const std::vector<Primitive>& primitives, float noise) {
    std::vector<float> slices;
    for (const Primitive& primitive : primitives) {
        for (const glm::vec3& position : primitive.geometry.positions) {
            slices.push_back(position.z);
        }
    }
    const float greatest = std::ranges::max(slices);
    thin_out(slices, noise);
    slices.back() = greatest;
    return slices;
}

/// Brings the vertices that are nearly at one end of the repeating range to it.
void level_end(std::vector<Primitive>& primitives, float end, float reach) {
    for (Primitive& primitive : primitives) {
        for (glm::vec3& position : primitive.geometry.positions) {
            position.z = std::abs(position.z - end) <= reach ? end : position.z;
        }
    }
}

}  // namespace

Tile::Tile(const MeshData& mesh) : file(mesh.file), primitives(mesh.primitives), reach(mesh.bounds.reach()) {
    // However far the mesh is from its origin, noise must stay a small part of its length.
    constexpr double most_of_length = 1e-3;

    noise = static_cast<float>(std::min(noise_share * reach, most_of_length * mesh.tile_length()));
    for (const double own_end : {mesh.tile_start, mesh.tile_end}) {
        level_end(primitives, static_cast<float>(own_end),
                  static_cast<float>(std::min(end_slack, most_of_length * mesh.tile_length())));
    }
    slices = find_slices(primitives, noise);
    for (Primitive& primitive : primitives) {
        for (glm::vec3& position : primitive.geometry.positions) {
            position.z = snapped(position.z);
        }
    }
    const auto on_slice = [&](double z) {
        const float near = snapped(static_cast<float>(z));
        return std::ranges::binary_search(slices, near) ? near : z;
    };
    start = on_slice(mesh.tile_start);
    end = on_slice(mesh.tile_end);
}

float Tile::snapped(float z) const {
    const auto above = std::ranges::upper_bound(slices, z);
    if (above != slices.begin() && z - *(above - 1) <= noise) {
        return *(above - 1);
    }
    return above != slices.end() && *above - z <= noise ? *above : z;
}

}  // namespace splinecast
