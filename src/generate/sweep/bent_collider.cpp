#include "generate/sweep/bent_collider.hpp"

#include "core/job.hpp"
#include "core/parallel.hpp"
#include "mesh/processing/simplify.hpp"
#include "model/held_blocks.hpp"

namespace splinecast {

std::shared_ptr<const BlockSource> bent_collider(const SweptMesh& mesh, double tolerance) {
    std::vector<HeldBlocks::Block> blocks(mesh.blocks().size());
    ProgressMeter progress("simplifying", blocks.size());
    parallel_for(blocks.size(), [&](std::size_t block) {
        std::vector<Geometry> parts;
        std::vector<glm::vec3> shared;
        for (const std::size_t neighbour : mesh.neighbours(block)) {
            mesh.fill(neighbour, Fill::shape, parts);
            for (const Geometry& part : parts) {
                shared.insert(shared.end(), part.positions.begin(), part.positions.end());
            }
        }
        mesh.fill(block, Fill::everything, parts);
        blocks[block] = {{simplified(parts, shared, tolerance)}, mesh.blocks()[block].chunk};
        progress.advance();
    });
    return std::make_shared<const HeldBlocks>(std::vector<Surface>(1), std::move(blocks));
}

}  // namespace splinecast
