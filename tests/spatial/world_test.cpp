#include "spatial/world.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "support/expect.hpp"
#include "support/property.hpp"

namespace splinecast {
namespace {

/// By the triangle's plane, which shares no code with the tree.
double plane_hit(const Triangle& corners, const Ray& ray) {
    const Vec3 normal = face_normal(corners);
    const double distance = glm::dot(corners[0] - ray.origin, normal) / glm::dot(ray.direction, normal);
    const Vec3 point = ray.origin + ray.direction * distance;
    for (std::size_t i = 0; i < 3; ++i) {
        if (!(glm::dot(face_normal({corners.at(i), corners.at((i + 1) % 3), point}), normal) >= 0 && distance >= 0)) {
            return infinity;
        }
    }
    return distance;
}

TEST(World, FindsWhatBruteForceDoesAmongSharedInstances) {
    check_property(10, [] {
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < 90; ++i) {
            positions.emplace_back(any_vector(2) + Vec3(std::sin(i), std::cos(i * i), std::sin(3 * i)));
            indices.push_back(i);
        }
        std::vector<World::Placement> placements;
        std::vector<Triangle> all;
        for (int i = 0; i < 12; ++i) {
            const glm::dmat4 matrix = glm::scale(
                glm::rotate(glm::translate(glm::dmat4(1), any_vector(8)), 1.0 + i, Vec3(1, 2, 3)), Vec3(1, 2, 0.5));
            placements.push_back({0, glm::dmat4x3(matrix)});
            for (std::size_t corner = 0; corner < positions.size(); ++corner) {
                (corner % 3 == 0 ? all.emplace_back() : all.back()).at(corner % 3) =
                    matrix * glm::dvec4(positions[corner], 1);
            }
        }
        const World world({{TriangleTree(positions, indices)}}, placements);
        for (int i = 0; i < 30; ++i) {
            const Ray ray{any_vector(8), any_vector(1) + 0.0123, infinity};
            double wanted = infinity;
            for (const Triangle& corners : all) {
                wanted = std::min(wanted, plane_hit(corners, ray));
            }
            ASSERT_EQ(world.blocks(ray), wanted < infinity);
            EXPECT_TRUE(wanted == infinity || std::abs(world.nearest(ray)->distance - wanted) < 1e-8);
        }
        std::size_t visited = 0;
        world.query(world.bounds(), [&](const Triangle&, std::size_t) { ++visited; });
        EXPECT_EQ(visited, all.size());
    });
}

TEST(World, LetsNoRaySlipThroughAnEdgeOrAVertex) {
    std::vector<glm::vec3> positions{{0.1, 0.7, 0.3}};
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < 37; ++i) {
        positions.emplace_back(9 * std::cos(full_turn * i / 37), std::sin(i) / 9, 9 * std::sin(full_turn * i / 37));
        indices.insert(indices.end(), {0, i + 1, (i + 1) % 37 + 1});
    }
    const World world = world_of({TriangleTree(positions, indices)}, Vec3(0));
    for (const glm::vec3& rim : positions) {
        for (int i = 0; i < 99; ++i) {
            for (const Vec3& way : {-y_axis, Vec3(0.3, -1, 0.1)}) {
                EXPECT_TRUE(
                    world.blocks({glm::mix(Vec3(positions[0]), Vec3(rim), i / 100.0) - way * 7.0, way, infinity}));
            }
        }
    }
}

TEST(World, HoldsManyIdenticalTriangles) {
    std::vector<std::uint32_t> indices;
    for (int i = 0; i < 20'000; ++i) {
        indices.insert(indices.end(), {0, 1, 2});
    }
    const World world = world_of({TriangleTree({{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}, indices)}, {0, 2, 0});
    EXPECT_EQ(world.nearest({{0.2, 5, 0.2}, -y_axis, infinity})->distance, 3);
}

}  // namespace
}  // namespace splinecast
