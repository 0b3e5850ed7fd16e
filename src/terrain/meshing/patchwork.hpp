// A region of the ground divided into rectangular patches, each of which can be meshed by itself.
#pragma once

#include "terrain/ground.hpp"
#include "terrain/meshing/triangulation.hpp"

namespace splinecast {

/// The places that a vertex may have. Each is exactly a float, relative to the origin, so a triangle that has area on
/// the lattice has it in the file too.
struct Lattice {
    Vec2 origin{};
    double step = 1;

    Lattice(const Rectangle& region, const Vec2& own_origin);

    [[nodiscard]] LatticePoint point_at(const Vec2& place) const { return glm::floor((place - origin) / step + 0.5); }
    [[nodiscard]] Vec2 place_of(const LatticePoint& point) const { return origin + Vec2(point) * step; }
};

struct GroundPatch {
    LatticePoint low{};
    LatticePoint high{};
    std::size_t chunk = 0;

    std::vector<std::array<LatticePoint, 2>> breaklines;

    /// The places where breaklines meet the patch's border, from either side.
    std::vector<LatticePoint> border_points;
};

struct PatchworkOptions {
    Rectangle region;
    double longest_side = infinity;
    double chunk_side = 0;  // 0: one chunk.
    Vec2 chunk_corner{};    // Chunks are counted off from here.
};

/// The patches, chunk by chunk, each with the parts of the breaklines that lie in it. Throws if there would be too many
/// chunks.
[[nodiscard]] std::vector<GroundPatch> patches_of(const PatchworkOptions& options, const Lattice& lattice,
                                                  const std::vector<Segment>& breaklines);

}  // namespace splinecast
