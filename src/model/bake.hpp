// Rigid pieces as blocks of plain triangles.
#pragma once

#include <memory>
#include <vector>

#include "model/block_source.hpp"
#include "model/instances.hpp"

namespace splinecast {

/// Every instance that has a mesh, as one mesh whose vertices are relative to `origin`.
[[nodiscard]] std::shared_ptr<const BlockSource> bake_instances(const std::vector<InstanceSet>& sets,
                                                                const Vec3& origin);

/// One copy of the mesh, untransformed, as blocks for instances to share.
[[nodiscard]] std::shared_ptr<const BlockSource> as_blocks(const std::shared_ptr<const MeshData>& mesh);

}  // namespace splinecast
