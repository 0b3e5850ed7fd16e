// Blocks whose vertices are made ahead and kept, since only making them tells how many there are.
#pragma once

#include "model/block_source.hpp"

namespace splinecast {

class HeldBlocks final : public BlockSource {
public:
    struct Block {
        std::vector<Geometry> parts;  // One for each surface.
        std::size_t chunk = 0;
    };

    HeldBlocks(std::vector<Surface> surfaces, std::vector<Block> blocks)
        : surfaces_(std::move(surfaces)), held_(std::move(blocks)) {
        for (const Block& block : held_) {
            BlockPlan plan{.pattern = plans_.size(), .chunk = block.chunk};
            for (const Geometry& part : block.parts) {
                plan.counts.push_back({part.positions.size(), part.triangle_count()});
            }
            plans_.push_back(std::move(plan));
        }
    }

    [[nodiscard]] const std::vector<Surface>& surfaces() const override { return surfaces_; }
    [[nodiscard]] const std::vector<BlockPlan>& blocks() const override { return plans_; }

    void fill(std::size_t block, Fill /*what*/, std::vector<Geometry>& parts) const override {
        parts = held_[block].parts;
    }

private:
    std::vector<Surface> surfaces_;
    std::vector<Block> held_;
    std::vector<BlockPlan> plans_;
};

}  // namespace splinecast
