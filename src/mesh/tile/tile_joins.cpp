#include "mesh/tile/tile_joins.hpp"

#include <map>
#include <optional>
#include <set>

#include "mesh/interpolate.hpp"
#include "mesh/processing/normals.hpp"
#include "mesh/processing/slivers.hpp"
#include "mesh/processing/weld.hpp"

namespace splinecast {
namespace {

/// The points at the ends of tiles, in a grid, so that a near one is quickly found.
class Outline {
public:
    explicit Outline(double reach) : reach_(reach) {}

    /// The nearest stored point within the distance `within`, which must not exceed the outline's reach.
    [[nodiscard]] std::optional<glm::vec2> nearest(const glm::vec2& point, double within) const {
        const Vec2 cell = glm::floor(Vec2(point) / reach_);
        std::optional<glm::vec2> found;
        for (const double x : {cell.x, cell.x - 1, cell.x + 1}) {
            const auto end = cells_.upper_bound({x, cell.y + 1});
            for (auto other = cells_.lower_bound({x, cell.y - 1}); other != end; ++other) {
                if (const double distance = glm::distance(other->second, point); distance <= within) {
                    within = distance;
                    found = other->second;
                }
            }
        }
        return found;
    }

    void add(const glm::vec2& point) {
        const Vec2 cell = glm::floor(Vec2(point) / reach_);
        if (!nearest(point, 0)) {
            cells_.emplace(std::pair(cell.x, cell.y), point);
        }
    }

private:
    double reach_;
    std::multimap<std::pair<double, double>, glm::vec2> cells_;
};

/// Snaps each point of this end to the nearest on an earlier end. Within one end, only points that rounding has parted
/// are joined.
void settle_end(Tile& tile, double end, double noise, double slack, Outline& earlier) {
    Outline own(slack);
    std::vector<glm::vec2> settled;
    for (Primitive& primitive : tile.primitives) {
        for (glm::vec3& position : primitive.geometry.positions) {
            if (position.z == end) {
                const glm::vec2 point = own.nearest(position, noise).value_or(position);
                own.add(point);
                position = glm::vec3(settled.emplace_back(earlier.nearest(point, slack).value_or(point)), position.z);
            }
        }
    }
    std::ranges::for_each(settled, [&](const glm::vec2& point) { earlier.add(point); });
}

/// Removes the tile's slivers. Vertices at its ends are held in place, so that the ends still match.
void remove_flat_triangles(Tile& tile) {
    const double grain = 2 * std::numeric_limits<float>::epsilon() * tile.reach;
    if (std::ranges::none_of(tile.primitives, [&](const Primitive& own) { return has_slivers(own.geometry, grain); })) {
        return;
    }
    std::vector<Geometry> parts;
    std::vector<glm::vec3> held;
    for (const Primitive& primitive : tile.primitives) {
        parts.push_back(primitive.geometry);
        std::ranges::copy_if(primitive.geometry.positions, std::back_inserter(held), [&](const glm::vec3& position) {
            return position.z == tile.start || position.z == tile.end;
        });
    }
    remove_slivers(parts, held, grain);
    for (std::size_t i = 0; i < parts.size() && std::ranges::any_of(parts, &Geometry::triangle_count); ++i) {
        tile.primitives[i].geometry = std::move(parts[i]);
    }
}

/// A corner of a face that is at a joined end.
struct JoinCorner {
    Geometry* geometry = nullptr;
    std::size_t corner = 0;  // An index into the geometry's `indices`.
    Index in_join = 0;
};

/// Adds the faces that touch the end, moved so that it is at z = 0.
void add_faces_at(const JoinedEnd& end, Geometry& join, std::vector<JoinCorner>& corners) {
    const auto z = static_cast<float>(end.far ? end.tile->end : end.tile->start);
    for (Primitive& primitive : end.tile->primitives) {
        Geometry& geometry = primitive.geometry;
        for (std::size_t first = 0; primitive.has_made_normals && first < geometry.indices.size(); first += 3) {
            const auto face = std::span(geometry.indices).subspan(first, 3);
            const auto on_end = std::ranges::count(face, z, [&](Index index) { return geometry.positions[index].z; });
            for (std::size_t i = 0; i < 3 && on_end > 0 && on_end < 3; ++i) {
                join.indices.push_back(static_cast<Index>(join.positions.size()));
                join.positions.push_back(geometry.positions[face[i]] - glm::vec3(0, 0, z));
                if (join.positions.back().z == 0) {
                    corners.push_back({&geometry, first + i, join.indices.back()});
                }
            }
        }
    }
}

std::vector<std::array<float, 4>> rim_at(const Tile& tile, double z, bool far) {
    std::set<std::array<float, 4>> edges;
    for (const Primitive& primitive : tile.primitives) {
        const Geometry& geometry = primitive.geometry;
        for (std::size_t i = 0; i < geometry.indices.size(); ++i) {
            const auto corner = [&](std::size_t turn) {
                return geometry.positions[geometry.indices[i - i % 3 + (i + turn) % 3]];
            };
            const glm::vec3 from = corner(far ? 1 : 0);
            const glm::vec3 to = corner(far ? 0 : 1);
            if (from.z == z && to.z == z && (far ? corner(2).z < z : corner(2).z > z)) {
                edges.insert({from.x, from.y, to.x, to.y});
            }
        }
    }
    return {edges.begin(), edges.end()};
}

}  // namespace

void match_end_outlines(std::vector<Tile>& tiles) {
    constexpr double most_of_size = 1e-3;  // A model in the wrong units must not lose its shape.
    const double reach = std::ranges::max_element(tiles, {}, &Tile::reach)->reach;
    const double noise = Tile::noise_share * reach;
    const double slack = std::max(noise, std::min(std::numbers::sqrt2 * Tile::end_slack, most_of_size * reach));
    Outline outline(slack);
    for (Tile& tile : tiles) {
        settle_end(tile, tile.start, noise, slack, outline);
        settle_end(tile, tile.end, noise, slack, outline);
        remove_flat_triangles(tile);
    }
}

void smooth_joins(std::span<const JoinedEnd> ends) {
    Geometry join;
    std::vector<JoinCorner> corners;
    for (const JoinedEnd& end : ends) {
        add_faces_at(end, join, corners);
    }
    mend_normals(join);
    std::set<Geometry*> changed;
    for (const auto& [geometry, corner, in_join] : corners) {
        constexpr float rounding = 1e-6F;
        if (glm::distance(geometry->normals[geometry->indices[corner]], join.normals[in_join]) > rounding) {
            const Index old = geometry->indices[corner];
            geometry->indices[corner] = append_between(*geometry, old, old, 0, *geometry);
            geometry->normals.back() = join.normals[in_join];
            changed.insert(geometry);
        }
    }
    std::ranges::for_each(changed, [](Geometry* geometry) { weld_vertices(*geometry); });
}

TileRims::TileRims(const Tile& tile) : near(rim_at(tile, tile.start, false)), far(rim_at(tile, tile.end, true)) {}

}  // namespace splinecast
