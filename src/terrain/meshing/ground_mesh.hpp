// A region of the carved ground as triangles: few where it is flat, with edges along its breaklines, and no cracks.
#pragma once

#include "terrain/meshing/patch_mesh.hpp"

namespace splinecast {

struct GroundMeshOptions {
    Rectangle region;  // It has area, and lies within the ground's bounds.
    Vec2 origin{};     // Vertices will be floats relative to this.
    double tolerance = 0;
    double chunk_side = 0;  // 0: one chunk.
    std::uint64_t most_triangles = 0;
};

struct GroundMesh {
    GroundGauge gauge;
    std::vector<PatchMesh> patches;  // Chunk by chunk.

    [[nodiscard]] Triangle corners_of(const PatchMesh& patch, std::size_t triangle) const;
};

/// `lines` are the old ground's rims, and any other lines that should be edges. The result is the same on any number of
/// threads, and the ground must outlive it. Throws if there would be too many triangles or chunks.
[[nodiscard]] GroundMesh mesh_of(const CarvedGround& ground, Breaklines lines, const GroundMeshOptions& options);

}  // namespace splinecast
