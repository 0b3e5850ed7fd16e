// Gives the ground's mesh its materials and UVs, as blocks for a writer.
#pragma once

#include "generate/land/ground_skin.hpp"
#include "model/block_source.hpp"
#include "terrain/meshing/ground_mesh.hpp"

namespace splinecast {

struct LandPaint {
    std::shared_ptr<const GroundSkin> skin;  // For a mesh terrain, whose parts keep any material that they have.
    std::shared_ptr<const Material> ground;
    std::shared_ptr<const Material> banks;  // Null: banks look like the ground that they replace.
    std::optional<double> uv_length;        // Metres for each repeat. Empty: a texture spans the whole terrain.
};

/// Both of these give vertices relative to `origin`.
[[nodiscard]] std::shared_ptr<const BlockSource> painted_blocks(GroundMesh mesh, const LandPaint& paint,
                                                                const Vec3& origin);

/// The mesh with no material and no UVs, for a collider.
[[nodiscard]] std::shared_ptr<const BlockSource> bare_blocks(GroundMesh mesh, const Vec3& origin);

}  // namespace splinecast
