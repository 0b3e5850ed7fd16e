#include "generate/extrude/prism.hpp"

#include <numeric>
#include <span>

#include <fmt/core.h>

#include "core/distinct.hpp"
#include "core/limits.hpp"
#include "mesh/processing/triangulate.hpp"
#include "mesh/tile/reshape.hpp"
#include "mesh/tile/tile.hpp"

namespace splinecast {
namespace {

Loop whole_loop(std::size_t count) {
    Loop loop(count);
    std::iota(loop.begin(), loop.end(), 0);
    return loop;
}

std::vector<Vec2> positions_of(const std::vector<ProfilePoint>& points) {
    std::vector<Vec2> positions(points.size());
    std::ranges::transform(points, positions.begin(),
                           [](const ProfilePoint& point) { return Vec2(glm::vec2(point.position)); });
    return positions;
}

bool outlines_cross(const std::vector<Vec2>& a, const std::vector<Vec2>& b) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j < b.size(); ++j) {
            if (a[i] == b[j] || edges_cross(a[i], a[(i + 1) % a.size()], b[j], b[(j + 1) % b.size()])) {
                return true;
            }
        }
    }
    return false;
}

/// The point after which the closed outline first crosses itself, if it does.
std::optional<Vec2> find_self_crossing(const std::vector<Vec2>& points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = i + 2; j < points.size(); ++j) {
            if (edges_cross(points[i], points[i + 1], points[j], points[(j + 1) % points.size()])) {
                return points[i];
            }
        }
    }
    return std::nullopt;
}

/// Whether one outline lies inside another. The two must not cross.
bool lies_inside(const std::vector<ProfilePoint>& inner, const std::vector<ProfilePoint>& outer) {
    return encloses(positions_of(outer), whole_loop(outer.size()), inner.front().position);
}

/// The profile without repeated points, and wound clockwise, so that the outside is on its left. An open one goes
/// toward +X, and faces up.
Profile tidied(Profile profile) {
    check_profile_size(profile.points.size(), profile.file);
    std::vector<ProfilePoint>& points = profile.points;
    for (const ProfilePoint& point : points) {
        check_finite("a point of the profile", {point.position.x, point.position.y});
    }
    const auto same = [](const ProfilePoint& a, const ProfilePoint& b) {
        return glm::vec2(a.position) == glm::vec2(b.position);
    };
    drop_repeats(points, same);
    if (profile.closed && points.size() > 1 && same(points.front(), points.back())) {
        points.pop_back();
    }
    const std::vector<Vec2> positions = positions_of(points);
    if (const std::optional<Vec2> near = profile.closed ? find_self_crossing(positions) : std::nullopt) {
        throw Error({profile.file}, fmt::format("the profile crosses itself after ({:.4g}, {:.4g}), so it has no "
                                                "inside; untangle it, or make it linear",
                                                near->x, near->y));
    }
    const double area = signed_area(positions, whole_loop(positions.size()));
    if (points.size() < 2 || !std::isfinite(area) || (profile.closed && area == 0)) {
        throw Error({profile.file}, "the profile has no size; give it a width, and a height too if it is closed");
    }
    if (profile.closed ? area > 0 : positions.back().x < positions.front().x) {
        std::reverse(points.begin() + (profile.closed ? 1 : 0), points.end());
    }
    return profile;
}

/// The profile's own outline, and then its holes. Each has the solid on its right.
std::vector<Profile> outlines_of(const Profile& profile) {
    std::vector<Profile> outlines{tidied({profile.points, profile.closed, profile.file})};
    Profile so_far{profile.points, profile.closed};
    std::size_t points = profile.points.size();
    for (const std::vector<ProfilePoint>& hole : profile.holes) {
        check_profile_size(points += hole.size(), profile.file);
        if (!can_be_hole(hole, so_far)) {
            throw Error({profile.file},
                        fmt::format("hole {} is not a simple outline inside a closed profile, clear of the other "
                                    "holes; move it, or draw the two as one",
                                    so_far.holes.size()));
        }
        so_far.holes.push_back(hole);
        outlines.push_back(tidied({hole, true, profile.file}));
    }
    for (Profile& hole : std::span(outlines).subspan(1)) {
        const auto depth = std::ranges::count_if(
            outlines, [&](const Profile& other) { return &other != &hole && lies_inside(hole.points, other.points); });
        if (depth % 2 == 1) {
            std::reverse(hole.points.begin() + 1, hole.points.end());
        }
    }
    return outlines;
}

/// Adds a point wherever the profile passes from a kept edge to its middle, so that the prism needs no cut there.
void part_at_edges(Profile& profile, const std::vector<Vec2>& outermost, double edge) {
    const auto [least, most] = std::ranges::minmax(outermost, {}, [](const Vec2& point) { return point.x; });
    const double noise = Tile::noise_share * std::max(-least.x, most.x) / 2;
    for (const double x : {least.x + edge, most.x - edge}) {
        std::vector<ProfilePoint>& points = profile.points;
        for (std::size_t i = 0; i + (profile.closed ? 0 : 1) < points.size(); ++i) {
            const Vec2 from = points[i].position;
            const Vec2 to = points[(i + 1) % points.size()].position;
            if (std::min(from.x, to.x) < x - noise && std::max(from.x, to.x) > x + noise) {
                points.insert(points.begin() + static_cast<std::ptrdiff_t>(i) + 1,
                              {{x, std::lerp(from.y, to.y, (x - from.x) / (to.x - from.x))}});
            }
        }
    }
}

MeshData mesh_of(Geometry geometry, const std::shared_ptr<const Material>& material, const std::string& file) {
    MeshData mesh{.file = file.empty() ? "the profile" : file};
    for (const glm::vec3& position : geometry.positions) {
        mesh.bounds.add(position);
    }
    mesh.tile_end = mesh.bounds.max.z;
    mesh.primitives.push_back({{.material = material, .attributes = {{"TEXCOORD_0", 2}}}, std::move(geometry)});
    return mesh;
}

Geometry sides_of(const Profile& profile) {
    const std::vector<Vec2> points = positions_of(profile.points);
    const std::size_t count = points.size();
    const std::size_t edges = count - (profile.closed ? 0 : 1);
    std::vector<double> along{0};
    std::vector<Vec3> normals;
    for (std::size_t i = 0; i < edges; ++i) {
        const Vec2 edge = points[(i + 1) % count] - points[i];
        along.push_back(along.back() + glm::length(edge));
        normals.push_back(glm::normalize(Vec3(-edge.y, edge.x, 0)));
    }
    Geometry geometry;
    // The two vertices at one end of an edge, whose neighbour there is `other`.
    const auto add_rail = [&](std::size_t point, std::size_t edge, std::size_t other) {
        const bool is_sharp =
            profile.points[point % count].crease || (!profile.closed && (point == 0 || point == edges));
        for (const double z : {0, 1}) {
            geometry.positions.emplace_back(points[point % count], z);
            geometry.normals.emplace_back(is_sharp ? normals[edge]
                                                   : unit_or(normals[edge] + normals[other % edges], normals[edge]));
            geometry.attributes.insert(geometry.attributes.end(), {static_cast<float>(along[point] / along.back()), 0});
        }
    };
    for (std::size_t i = 0; i < edges; ++i) {
        if (i == 0 || profile.points[i].crease) {
            add_rail(i, i, i + edges - 1);
        }
        const auto first = static_cast<Index>(geometry.positions.size() - 2);
        add_rail(i + 1, i, i + 1);
        geometry.indices.insert(geometry.indices.end(), {first, first + 1, first + 3, first, first + 3, first + 2});
    }
    return geometry;
}

/// The flat cap that fills the outlines. It faces +Z.
Geometry cap_of(const std::vector<Profile>& outlines, double uv_length) {
    std::vector<Vec2> points;
    std::vector<Loop> loops;
    for (const Profile& outline : outlines) {
        Loop& loop = loops.emplace_back(outline.points.size());
        std::iota(loop.begin(), loop.end(), static_cast<Index>(points.size()));
        std::ranges::reverse_copy(positions_of(outline.points), std::back_inserter(points));
    }
    Geometry geometry{.indices = triangulate(points, std::move(loops))};
    for (const Vec2& point : points) {
        geometry.positions.emplace_back(point, 0);
        geometry.normals.emplace_back(z_axis);
        geometry.attributes.insert(geometry.attributes.end(),
                                   {static_cast<float>(point.x / uv_length), static_cast<float>(-point.y / uv_length)});
    }
    return geometry;
}

}  // namespace

void check_profile_size(std::size_t points, const std::string& file) {
    if (points > most_profile_points) {
        throw Error(
            {file},
            fmt::format("the profile has more points than the limit of {}; simplify it, or use a larger --tolerance",
                        most_profile_points));
    }
}

bool can_be_hole(const std::vector<ProfilePoint>& outline, const Profile& profile) {
    const std::vector<Vec2> own = positions_of(outline);
    const auto crosses = [&](const std::vector<ProfilePoint>& other) {
        return outlines_cross(own, positions_of(other));
    };
    return profile.closed && signed_area(own, whole_loop(own.size())) != 0 && lies_inside(outline, profile.points) &&
           !crosses(profile.points) && std::ranges::none_of(profile.holes, crosses) && !find_self_crossing(own);
}

Prism::Prism(const Profile& profile, const std::shared_ptr<const Material>& material, const ExtrudeOptions& options) {
    std::vector<Profile> outlines = outlines_of(profile);
    Geometry walls;
    for (Profile& outline : outlines) {
        if (options.width.keep_edges > 0) {
            part_at_edges(outline, positions_of(profile.points), options.width.keep_edges);
        }
        append_geometry(walls, sides_of(outline));
    }
    sides = mesh_of(std::move(walls), material, profile.file);
    if (profile.closed) {
        end = mesh_of(cap_of(outlines, options.uv_length), material, profile.file);
        start = flipped(*end, {1, 1, -1});
    }
}

}  // namespace splinecast
