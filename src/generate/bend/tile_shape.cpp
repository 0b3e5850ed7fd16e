#include "generate/bend/tile_shape.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/job.hpp"
#include "mesh/processing/weld.hpp"

namespace splinecast {
namespace {

/// The outline is the farthest point in this many directions. In any other direction it falls short by 0.5% at most.
constexpr int outline_directions = 32;

/// Normals are grouped on a grid of this many cells for each unit of a component.
constexpr double normal_cells = 4;

std::vector<Triangle> list_triangles(const Tile& tile) {
    std::vector<Triangle> triangles;
    for (const Primitive& primitive : tile.primitives) {
        const Geometry& geometry = primitive.geometry;
        for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
            triangles.push_back({geometry.positions[geometry.indices[i]], geometry.positions[geometry.indices[i + 1]],
                                 geometry.positions[geometry.indices[i + 2]]});
        }
    }
    return triangles;
}

std::vector<Vec2> find_outline(const Tile& tile) {
    std::vector<Vec2> outline;
    for (int i = 0; i < outline_directions; ++i) {
        stop_if_cancelled();
        // Off the axes by half a step, so that a flat side gives its two ends, never a point between them.
        const double angle = full_turn * (i + 0.5) / outline_directions;
        const Vec2 direction(std::cos(angle), std::sin(angle));
        Vec2 farthest = direction * -(2 * tile.reach + 1);  // Behind every point.
        for (const Primitive& primitive : tile.primitives) {
            for (const glm::vec3& position : primitive.geometry.positions) {
                farthest = glm::dot(Vec2(position) - farthest, direction) > 0 ? Vec2(position) : farthest;
            }
        }
        if (std::ranges::find(outline, farthest) == outline.end()) {
            outline.push_back(farthest);
        }
    }
    return outline;
}

/// For each side of each triangle, whether no other triangle has it.
std::vector<bool> find_open_edges(const std::vector<Triangle>& triangles) {
    std::vector<glm::vec3> corners;
    for (const Triangle& triangle : triangles) {
        corners.insert(corners.end(), triangle.begin(), triangle.end());
    }
    const std::vector<Index> places = number_positions(std::move(corners));
    std::vector<Face> edges;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const auto [low, high] = std::minmax(places[i], places[i - i % 3 + (i + 1) % 3]);
        edges.push_back({low, high, 0});
    }
    const std::vector<Index> numbers = number_faces(std::move(edges));
    std::vector<Index> uses(numbers.size());
    for (const Index number : numbers) {
        ++uses[number];
    }
    std::vector<bool> open(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        open[i] = uses[numbers[i]] == 1;
    }
    return open;
}

/// For each triangle, whether it has UVs.
std::vector<bool> find_textured(const Tile& tile) {
    std::vector<bool> textured;
    for (const auto& primitive : tile.primitives) {
        textured.resize(textured.size() + primitive.geometry.triangle_count(),
                        primitive.surface.attribute_offset("TEXCOORD_0").has_value());
    }
    return textured;
}

std::vector<TileShape::EdgeGroup> group_edges(const std::vector<Triangle>& triangles,
                                              const std::vector<bool>& textured) {
    std::map<std::array<long, 3>, TileShape::EdgeGroup> groups;
    const auto add = [&](const Vec3& normal, const Vec3& edge, bool has_uvs) {
        const Vec3 cell = glm::abs(normal) * normal_cells;
        TileShape::EdgeGroup& group = groups[{std::lround(cell.x), std::lround(cell.y), std::lround(cell.z)}];
        group.normal = glm::max(group.normal, glm::abs(normal));
        group.sideways = glm::max(group.sideways, glm::abs(Vec2(edge)));
        group.textured = glm::max(group.textured, has_uvs ? glm::abs(Vec2(edge)) : Vec2(0));
    };
    const std::vector<bool> open = find_open_edges(triangles);
    for (std::size_t i = 0; i < open.size(); ++i) {
        const Triangle& triangle = triangles[i / 3];
        const Vec3 edge = triangle[(i + 1) % 3] - triangle[i % 3];
        if (edge.z != 0) {
            const Vec3 normal = unit_or(face_normal(triangle), Vec3(0));
            add(normal, edge, textured[i / 3]);
            if (open[i]) {  // Sliding off an open edge leaves the surface.
                add(glm::cross(normal, glm::normalize(edge)), edge, false);
            }
        }
    }
    std::vector<TileShape::EdgeGroup> result;
    result.reserve(groups.size());
    for (const auto& entry : groups) {
        result.push_back(entry.second);
    }
    return result;
}

/// The triangles that start and end at one slice, and the greatest extent in z of those that start there.
struct SliceUse {
    std::size_t starting = 0;
    std::size_t ending = 0;
    float longest = 0;
};

std::vector<SliceUse> count_slice_uses(const std::vector<Triangle>& triangles, const std::vector<float>& slices) {
    std::vector<SliceUse> uses(slices.size());
    const auto use_at = [&](double z) -> SliceUse& {
        return uses[static_cast<std::size_t>(std::ranges::lower_bound(slices, z) - slices.begin())];
    };
    for (const Triangle& triangle : triangles) {
        stop_if_cancelled();
        const auto [low, high] = std::minmax({triangle[0].z, triangle[1].z, triangle[2].z});
        if (low < high) {
            SliceUse& start = use_at(low);
            ++start.starting;
            start.longest = std::max(start.longest, static_cast<float>(high - low));
            ++use_at(high).ending;
        }
    }
    return uses;
}

}  // namespace

TileShape::TileShape(const Tile& tile, const Widening& widening) : outline(find_outline(tile)) {
    const std::vector<Triangle> triangles = list_triangles(tile);
    edges = group_edges(triangles, find_textured(tile));
    for (EdgeGroup& group : edges) {
        group.sideways.x *= widening.size;
        group.textured.x *= widening.change;
        lengthwise_weight = std::max(lengthwise_weight, group.normal.z);
    }
    const std::vector<SliceUse> uses = count_slice_uses(triangles, tile.slices);
    std::size_t crossing = 0;
    for (std::size_t i = 0; i + 1 < uses.size(); ++i) {
        crossing -= uses[i].ending;
        if (crossing == 0 && uses[i].starting > 0) {
            bands.push_back({.low = tile.slices[i], .least_crossed = uses[i].starting});
        }
        crossing += uses[i].starting;
        if (crossing > 0) {
            Band& band = bands.back();
            band.high = tile.slices[i + 1];
            band.longest_triangle = std::max(band.longest_triangle, uses[i].longest);
            band.least_crossed = std::min(band.least_crossed, crossing);
            most_crossed = std::max(most_crossed, crossing);
        }
    }
}

}  // namespace splinecast
