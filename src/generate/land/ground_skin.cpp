#include "generate/land/ground_skin.hpp"

#include <utility>

#include "core/job.hpp"
#include "mesh/processing/weld.hpp"

namespace splinecast {
namespace {

std::vector<Primitive> with_triangles(std::vector<Primitive> primitives) {
    std::erase_if(primitives, [](const Primitive& primitive) { return primitive.geometry.indices.empty(); });
    return primitives;
}

World::Shape trees_of(const std::vector<Primitive>& primitives) {
    World::Shape shape;
    for (const Primitive& primitive : primitives) {
        shape.emplace_back(primitive.geometry.positions, primitive.geometry.indices);
    }
    return shape;
}

bool is_upright(const Triangle& corners) {
    constexpr double least_level = 0.02;
    const Vec3 normal = face_normal(corners);
    return !(std::abs(normal.y) > least_level * glm::length(normal));
}

Vec3 weights_at(const Triangle& corners, const Vec3& point) {
    const Vec3 normal = face_normal(corners);
    const Vec3 way = is_upright(corners) ? normal : y_axis;
    const auto weight = [&](std::size_t from, std::size_t to) {
        return glm::dot(face_normal({point, corners.at(from), corners.at(to)}), way) / glm::dot(normal, way);
    };
    return {weight(1, 2), weight(2, 0), weight(0, 1)};
}

/// One edge of one triangle. Edges between the same two places have the same `ends`.
struct SkinEdge {
    std::pair<Index, Index> ends;
    std::uint32_t primitive = 0;
    std::uint32_t corner = 0;  // Where it starts in the primitive's indices.
};

std::vector<SkinEdge> sorted_edges(const std::vector<Primitive>& primitives) {
    const Places places(primitives);
    std::vector<SkinEdge> edges;
    for (std::uint32_t primitive = 0; primitive < primitives.size(); ++primitive) {
        const std::vector<Index>& indices = primitives[primitive].geometry.indices;
        for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
            const Index from = places.of(primitive, indices[corner]);
            const Index to = places.of(primitive, indices[corner / 3 * 3 + (corner + 1) % 3]);
            edges.push_back({std::minmax(from, to), primitive, corner});
        }
    }
    std::ranges::stable_sort(edges, {}, &SkinEdge::ends);
    return edges;
}

/// Whether the ground's height jumps across a line, with ground on both sides of it.
bool is_cliff(const Ground& ground, const Segment& line, double tolerance) {
    constexpr double nudge = 1e-3;
    constexpr double steepest = 20;
    const Vec2 aside = glm::normalize(quarter_turned(line[1] - line[0])) * nudge;
    return std::ranges::any_of(std::array{1.0 / 4, 3.0 / 4}, [&](double share) {
        const Vec2 place = glm::mix(line[0], line[1], share);
        return std::abs(ground.height(place + aside) - ground.height(place - aside)) >
               std::max(tolerance / 2, steepest * nudge);
    });
}

}  // namespace

GroundSkin::GroundSkin(std::vector<Primitive> primitives, const Vec3& origin)
    : primitives_(with_triangles(std::move(primitives))),
      origin_(origin),
      world_(world_of(trees_of(primitives_), origin)) {}

GroundSkin::Face GroundSkin::face_of(std::size_t primitive, std::size_t triangle) const {
    const Geometry& geometry = primitives_[primitive].geometry;
    Face face{primitive};
    for (std::size_t i = 0; i < 3; ++i) {
        face.vertices.at(i) = geometry.indices[3 * triangle + i];
        face.corners.at(i) = origin_ + Vec3(geometry.positions[face.vertices.at(i)]);
    }
    return face;
}

std::optional<GroundSkin::Face> GroundSkin::face_along(const Ray& ray) const {
    const std::optional<World::Hit> hit = world_.nearest(ray);
    if (!hit) {
        return std::nullopt;
    }
    const auto vertices = world_.shapes().front()[hit->tree].vertices(hit->triangle);
    return Face{hit->tree, {vertices[0], vertices[1], vertices[2]}, world_.corners(*hit)};
}

std::optional<GroundSkin::Face> GroundSkin::face_over(const Vec2& place) const {
    return face_along({at_height(place, world_.bounds().max.y + 1), -y_axis, infinity});
}

Vec3 GroundSkin::append_attributes(const Face& face, const Vec3& point, std::vector<float>& attributes) const {
    const Geometry& geometry = primitives_[face.primitive].geometry;
    const Vec3 weights = weights_at(face.corners, point);
    const auto blend = [&](const auto& value_at) {
        return value_at(face.vertices[0]) * weights.x + value_at(face.vertices[1]) * weights.y +
               value_at(face.vertices[2]) * weights.z;
    };
    const std::size_t width = geometry.attribute_width();
    for (std::size_t i = 0; i < width; ++i) {
        attributes.push_back(static_cast<float>(
            blend([&](Index vertex) { return static_cast<double>(geometry.attributes[vertex * width + i]); })));
    }
    return geometry.normals.empty()
               ? Vec3(0)
               : unit_or(blend([&](Index vertex) { return Vec3(geometry.normals[vertex]); }), Vec3(0));
}

// Two faces join smoothly if one, carried on to the other's corners, gives all that the other has there.
GroundSkin::Join GroundSkin::join_of(const Face& a, std::size_t a_edge, const Face& b, std::size_t b_edge,
                                     double tolerance) const {
    constexpr float same_attribute = 1e-4F;
    constexpr double same_normal = 0.01;
    const Vec3& apex = b.corners.at((b_edge + 2) % 3);
    if (is_upright(a.corners) || is_upright(b.corners) ||
        weights_at(a.corners, apex)[static_cast<int>((a_edge + 2) % 3)] >= 0) {
        return Join::broken;
    }
    const Surface& surface = primitives_[a.primitive].surface;
    if (surface.material != primitives_[b.primitive].surface.material ||
        std::abs(Incline(a.corners).at(in_plan(apex)) - apex.y) > 2 * tolerance) {
        return Join::crease;
    }
    std::array<std::vector<float>, 2> attributes;
    for (const Vec3& corner : b.corners) {
        const Vec3 turn = append_attributes(a, corner, attributes[0]) - append_attributes(b, corner, attributes[1]);
        if (&corner != &apex && glm::length(turn) > same_normal) {
            return Join::crease;
        }
    }
    return std::ranges::equal(attributes[0], attributes[1],
                              [](float first, float second) { return std::abs(first - second) <= same_attribute; })
               ? Join::smooth
               : Join::crease;
}

Breaklines GroundSkin::breaklines(const Ground& ground, const Rectangle& region, double tolerance) const {
    const std::vector<SkinEdge> edges = sorted_edges(primitives_);
    Breaklines lines;
    for (auto first = edges.begin(); first != edges.end();) {
        stop_if_cancelled();
        const auto end =
            std::find_if(first, edges.end(), [&](const SkinEdge& edge) { return edge.ends != first->ends; });
        const std::span<const SkinEdge> same(std::exchange(first, end), end);
        const Face face = face_of(same[0].primitive, same[0].corner / 3);
        const std::array<Vec3, 2> ends{face.corners.at(same[0].corner % 3), face.corners.at((same[0].corner + 1) % 3)};
        const Segment line{in_plan(ends[0]), in_plan(ends[1])};
        if (line[0] == line[1] || !region.meets({glm::min(line[0], line[1]), glm::max(line[0], line[1])})) {
            continue;
        }
        const Join join = same.size() != 2
                              ? Join::broken
                              : join_of(face, same[0].corner % 3, face_of(same[1].primitive, same[1].corner / 3),
                                        same[1].corner % 3, tolerance);
        const auto is_hidden = [&](double share) {
            const Vec3 point = glm::mix(ends[0], ends[1], share);
            return ground.height(in_plan(point)) > point.y + tolerance;
        };
        if (join != Join::smooth && !std::ranges::all_of(std::array{0.5, 0.0, 1.0}, is_hidden)) {
            (join == Join::broken && is_cliff(ground, line, tolerance) ? lines.cliffs : lines.creases).push_back(line);
        }
    }
    return lines;
}

}  // namespace splinecast
