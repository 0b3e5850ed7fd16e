#include "mesh/tile.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace splinecast {
namespace {

/// The first z of each cluster, but the very last z, so that the tile keeps its length.
std::vector<float> find_slices(const std::vector<Primitive>& primitives, float noise) {
    std::vector<float> all;
    for (const Primitive& primitive : primitives) {
        for (const glm::vec3& position : primitive.geometry.positions) {
            all.push_back(position.z);
        }
    }
    std::ranges::sort(all);
    std::vector<float> slices;
    for (const float z : all) {
        if (slices.empty() || z - slices.back() > noise) {
            slices.push_back(z);
        }
    }
    slices.back() = all.back();
    return slices;
}

/// The points at one end of a tile, in a grid, so that a near one is quickly found.
class Outline {
public:
    explicit Outline(double reach) : reach_(reach) {}

    /// A point within reach of this one that came earlier, or else this one.
    glm::vec2 settle(const glm::vec2& point) {
        const Vec2 cell = glm::floor(Vec2(point) / reach_);
        for (const double x : {cell.x, cell.x - 1, cell.x + 1}) {
            for (const double y : {cell.y, cell.y - 1, cell.y + 1}) {
                const auto found = cells_.find({x, y});
                if (found != cells_.end() && glm::distance(found->second, point) <= reach_) {
                    return found->second;
                }
            }
        }
        cells_.try_emplace({cell.x, cell.y}, point);
        return point;
    }

private:
    double reach_;
    std::map<std::pair<double, double>, glm::vec2> cells_;
};

void settle_ends(Tile& tile, Outline& outline) {
    for (const double end : {tile.start, tile.end}) {
        for (Primitive& primitive : tile.primitives) {
            for (glm::vec3& position : primitive.geometry.positions) {
                if (position.z == end) {
                    position = glm::vec3(outline.settle(position), position.z);
                }
            }
        }
    }
}

}  // namespace

void match_end_outlines(std::vector<Tile>& tiles) {
    Outline outline(Tile::noise_share * std::ranges::max_element(tiles, {}, &Tile::reach)->reach);
    for (Tile& tile : tiles) {
        settle_ends(tile, outline);
    }
}

Tile::Tile(const MeshData& mesh) : primitives(mesh.primitives), reach(mesh.bounds.reach()) {
    // However far the mesh is from its origin, noise must stay a small part of its length.
    constexpr double most_of_length = 1e-3;

    noise = static_cast<float>(std::min(noise_share * reach, most_of_length * mesh.tile_length()));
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
