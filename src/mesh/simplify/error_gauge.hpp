// Whether a new face or edge is within the tolerance of the original mesh.
#pragma once

#include "mesh/processing/weld.hpp"
#include "mesh/simplify/original.hpp"

namespace splinecast {

/// A face of the simplified mesh, made ready for measuring points against.
struct NewFace {
    NewFace(const Original& mesh, const Face& corner_wedges);

    /// False for a sliver that rounding to floats could turn over.
    [[nodiscard]] bool has_area() const;

    Face wedges;
    Vec3 origin;
    std::array<Vec3, 2> sides;  // From the first corner to the others.
    Vec3 normal;                // Of length twice its area.
    double inverse_square;      // One over the normal's squared length.
};

class ErrorGauge {
public:
    /// The mesh must outlive the gauge.
    ErrorGauge(const Original& mesh, double tolerance) : mesh_(&mesh), tolerance_(tolerance) {}

    [[nodiscard]] double tolerance() const { return tolerance_; }

    /// Whether an original wedge is straight over or under the facet, and near enough in position and attributes.
    [[nodiscard]] bool is_over(Index wedge, const NewFace& facet) const;

    /// Whether it is near enough to one of the facet's edges. This is the slower test.
    [[nodiscard]] bool is_beside(Index wedge, const NewFace& facet) const;

    /// Whether the original surface runs along the facet's first edge, near it, and crosses no rim on the way. It is
    /// followed in the plane that bisects the facet and the one on the edge's other side.
    [[nodiscard]] bool follows_surface(const NewFace& facet, const NewFace& beside) const;

    /// Whether a place is near enough to the edge between two others, which stands in for its rim.
    [[nodiscard]] bool is_along(Index place, Index from, Index to) const;

private:
    /// A point between original wedges, as a weight for each.
    template <std::size_t Count>
    struct Blend {
        std::array<Index, Count> wedges;
        std::array<double, Count> weights;
    };

    [[nodiscard]] bool may_move(Index place, const Vec3& move) const;
    [[nodiscard]] bool crosses_near(Index edge, double share, Index from, Index to) const;
    [[nodiscard]] bool walks_to(Index edge, Index from, Index to, const Vec3& left) const;

    template <std::size_t Old, std::size_t New>
    [[nodiscard]] bool look_alike(const Blend<Old>& original, const Blend<New>& simple) const;

    const Original* mesh_;
    double tolerance_;
};

}  // namespace splinecast
