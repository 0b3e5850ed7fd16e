// The materials, UVs, colours and normals of a mesh terrain, to be put on the mesh that is made from its heights.
#pragma once

#include "mesh/primitive.hpp"
#include "spatial/world.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

/// A skin is immutable, and may be used from many threads.
class GroundSkin {
public:
    /// One of the terrain's triangles.
    struct Face {
        std::size_t primitive = 0;
        std::array<Index, 3> vertices{};
        Triangle corners{};
    };

    /// Positions are relative to `origin`. There is at least one triangle, and a primitive may lack normals.
    GroundSkin(std::vector<Primitive> primitives, const Vec3& origin);

    [[nodiscard]] const std::vector<Primitive>& primitives() const { return primitives_; }

    /// The edges that a mesh must have for this skin to fit it: rims, cliffs, seams, and creases that matter at this
    /// tolerance.
    [[nodiscard]] Breaklines breaklines(const Ground& ground, const Rectangle& region, double tolerance) const;

    /// The highest face over a place, or the first that a ray meets.
    [[nodiscard]] std::optional<Face> face_over(const Vec2& place) const;
    [[nodiscard]] std::optional<Face> face_along(const Ray& ray) const;

    /// Appends the face's attributes at a point, which may lie beyond it, and gives its normal there, or zero if it has
    /// none. The point is moved onto the face straight up or down, unless the face is a wall.
    Vec3 append_attributes(const Face& face, const Vec3& point, std::vector<float>& attributes) const;

private:
    enum class Join { smooth, crease, broken };

    [[nodiscard]] Face face_of(std::size_t primitive, std::size_t triangle) const;
    [[nodiscard]] Join join_of(const Face& a, std::size_t a_edge, const Face& b, std::size_t b_edge,
                               double tolerance) const;

    std::vector<Primitive> primitives_;
    Vec3 origin_;
    World world_;
};

}  // namespace splinecast
