// Triangles in two levels: a BoxTree of placed shapes, and in each shape a tree for each material.
#pragma once

#include <optional>

#include <glm/mat4x3.hpp>
#include <glm/mat4x4.hpp>

#include "spatial/triangle_tree.hpp"

namespace splinecast {

/// A world is immutable, and may be used from many threads.
class World {
public:
    using Shape = std::vector<TriangleTree>;

    /// One instance of a shape. Instances of the same shape share its trees.
    struct Placement {
        std::size_t shape = 0;
        glm::dmat4x3 matrix{1};
    };

    struct Hit : TriangleTree::Hit {
        const Placement* placement = nullptr;
        std::size_t tree = 0;
    };

    /// Whether a hit counts, as one in a texture's hole does not. An empty filter accepts every hit.
    using Filter = std::function<bool(const Hit&)>;

    World(std::vector<Shape> shapes, std::vector<Placement> placements);

    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
    [[nodiscard]] const std::vector<Placement>& placements() const { return placements_; }
    [[nodiscard]] const BoxTree& tree() const { return tree_; }  // Its ids are indices of placements.

    /// A ray in the space of a placement's shape. Distances along it stay the same.
    [[nodiscard]] Ray in_shape(std::size_t placement, const Ray& ray) const {
        const glm::dmat3& inverse = inverses_[placement];
        return {inverse * (ray.origin - placements_[placement].matrix[3]), inverse * ray.direction, ray.reach};
    }

    [[nodiscard]] std::optional<Hit> nearest(const Ray& ray, const Filter& counts = {}) const;
    [[nodiscard]] bool blocks(const Ray& ray, const Filter& counts = {}) const;

    /// Visits each triangle that may touch the box, with the index of its shape.
    void query(const Box& box, const std::function<void(const Triangle&, std::size_t)>& visit) const;

    [[nodiscard]] Triangle corners(const Hit& hit) const;

    /// Transforms a normal of the shape that was hit into world space. The result is not of unit length.
    [[nodiscard]] Vec3 normal_in_world(const Hit& hit, const Vec3& normal) const;

private:
    [[nodiscard]] std::optional<Hit> cast(const Ray& ray, const Filter& counts, bool any_will_do) const;

    std::vector<Shape> shapes_;
    std::vector<Placement> placements_;
    std::vector<glm::dmat3> inverses_;
    BoxTree tree_;
    Box bounds_;
};

/// A world of one shape, whose positions are relative to `origin`.
[[nodiscard]] World world_of(World::Shape shape, const Vec3& origin);

}  // namespace splinecast
