// Measures how far the edges and triangles of a mesh lie from the ground, and whether they cover a bed.
#pragma once

#include "terrain/earthworks/carved_ground.hpp"
#include "terrain/meshing/patchwork.hpp"

namespace splinecast {

/// Where a mesh is furthest from what it should be, and by how many metres.
struct Miss {
    double size = 0;
    Vec2 place{};

    void keep_worse(const Miss& other) { *this = other.size > size ? other : *this; }
};

class GroundGauge {
public:
    /// The ground must outlive the gauge.
    GroundGauge(const CarvedGround& ground, const Lattice& lattice, double tolerance);

    [[nodiscard]] const CarvedGround& ground() const { return *ground_; }
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] double tolerance() const { return tolerance_; }

    /// Half of the thickness of a wall. A mesh cannot stand upright, since it has one height at each place.
    [[nodiscard]] double hair() const { return hair_; }

    /// The ground at a lattice point, which rounding may have put just over its rim. The height is NaN off the ground.
    [[nodiscard]] Vec3 vertex_at(const LatticePoint& point) const;

    /// Whether the triangle is too thin to be anything but a wall, or a sliver between two breaklines.
    [[nodiscard]] bool is_sliver(const Triangle& corners) const;

    /// The worst miss along a segment. One that is under `least` may go unfound.
    [[nodiscard]] Miss along(const Vec3& from, const Vec3& to, double least) const;

    /// The most by which the triangle stands over a bed, beyond a small part of the bed's depth. It is exact.
    [[nodiscard]] Miss cover(const Triangle& corners) const;

    /// Lowers the triangle's corners until it covers no bed.
    void uncover(Triangle& corners) const;

private:
    [[nodiscard]] double old_height_at(const Vec2& place) const;
    [[nodiscard]] Miss cover_of(const Triangle& bed, const Triangle& corners) const;

    const CarvedGround* ground_;
    const Ground* old_;
    Lattice lattice_;
    double tolerance_;
    double hair_;
    double allowed_cover_;
};

}  // namespace splinecast
