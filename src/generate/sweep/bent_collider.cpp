#include "generate/sweep/bent_collider.hpp"

#include "core/job.hpp"
#include "core/parallel.hpp"
#include "mesh/processing/simplify.hpp"

namespace splinecast {
namespace {

class HeldBlocks final : public BlockSource {
public:
    HeldBlocks(const SweptMesh& mesh, double tolerance) : plans_(mesh.blocks().size()), held_(plans_.size()) {
        ProgressMeter progress("simplifying", plans_.size());
        parallel_for(plans_.size(), [&](std::size_t block) {
            std::vector<Geometry> parts;
            std::vector<glm::vec3> shared;
            for (const std::size_t neighbour : mesh.neighbours(block)) {
                mesh.fill(neighbour, Fill::shape, parts);
                for (const Geometry& part : parts) {
                    shared.insert(shared.end(), part.positions.begin(), part.positions.end());
                }
            }
            mesh.fill(block, Fill::everything, parts);
            held_[block] = simplified(parts, shared, tolerance);
            plans_[block] = {
                {{held_[block].positions.size(), held_[block].triangle_count()}}, block, mesh.blocks()[block].chunk};
            progress.advance();
        });
    }

    [[nodiscard]] const std::vector<Surface>& surfaces() const override { return surfaces_; }
    [[nodiscard]] const std::vector<BlockPlan>& blocks() const override { return plans_; }
    void fill(std::size_t block, Fill /*what*/, std::vector<Geometry>& parts) const override { parts = {held_[block]}; }

private:
    std::vector<Surface> surfaces_{1};
    std::vector<BlockPlan> plans_;
    std::vector<Geometry> held_;
};

}  // namespace

std::shared_ptr<const BlockSource> bent_collider(const SweptMesh& mesh, double tolerance) {
    return std::make_shared<const HeldBlocks>(mesh, tolerance);
}

}  // namespace splinecast
