#include "model/detail/simplified_blocks.hpp"

#include "core/job.hpp"
#include "core/parallel.hpp"
#include "mesh/processing/weld.hpp"
#include "model/held_blocks.hpp"

namespace splinecast {
namespace {

struct ListedBlock {
    std::size_t source = 0;
    std::size_t block = 0;
    std::vector<glm::vec3> shared;  // The positions that it shares with another block.
};

/// Appends the vertices whose triangles do not close round them. Round any other, each neighbour comes after it in one
/// triangle and before it in the next, and so they cancel.
void append_border_positions(const Geometry& part, std::vector<glm::vec3>& positions) {
    std::vector<std::uint64_t> balances(part.positions.size());
    // Squares keep the gaps of two fans from cancelling each other.
    const auto scrambled = [](std::uint64_t index) { return index * index; };
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
        const Face face{part.indices[i], part.indices[i + 1], part.indices[i + 2]};
        balances[face[0]] += scrambled(face[1]) - scrambled(face[2]);
        balances[face[1]] += scrambled(face[2]) - scrambled(face[0]);
        balances[face[2]] += scrambled(face[0]) - scrambled(face[1]);
    }
    for (std::size_t vertex = 0; vertex < balances.size(); ++vertex) {
        if (balances[vertex] != 0) {
            positions.push_back(part.positions[vertex]);
        }
    }
}

/// The last block stands for whatever else meets the layer, and is then dropped.
void keep_shared_positions(std::vector<ListedBlock>& blocks) {
    std::vector<glm::vec3> all;
    for (const ListedBlock& block : blocks) {
        all.insert(all.end(), block.shared.begin(), block.shared.end());
    }
    const std::vector<Index> numbers = number_positions(std::move(all));
    std::vector<const ListedBlock*> owners(numbers.size());
    std::vector<bool> is_shared(numbers.size());
    auto number = numbers.begin();
    for (const ListedBlock& block : blocks) {
        for (const auto end = number + std::ssize(block.shared); number != end; ++number) {
            is_shared[*number] = is_shared[*number] || (owners[*number] != nullptr && owners[*number] != &block);
            owners[*number] = &block;
        }
    }
    number = numbers.begin();
    for (ListedBlock& block : blocks) {
        std::vector<glm::vec3> kept;
        for (const glm::vec3& position : block.shared) {
            kept.insert(kept.end(), is_shared[*number++] ? 1 : 0, position);
        }
        block.shared = std::move(kept);
    }
    blocks.pop_back();
}

std::vector<ListedBlock> list_blocks(const BlockSources& sources, const std::vector<glm::vec3>& fixed) {
    std::vector<ListedBlock> blocks;
    for (std::size_t source = 0; source < sources.size(); ++source) {
        for (std::size_t block = 0; block < sources[source]->blocks().size(); ++block) {
            blocks.push_back({source, block});
        }
    }
    std::vector<std::vector<Geometry>> scratch(thread_count());
    parallel_in_order(blocks.size(), [&](std::size_t i, std::size_t worker) {
        sources[blocks[i].source]->fill(blocks[i].block, Fill::everything, scratch[worker]);
        for (const Geometry& part : scratch[worker]) {
            append_border_positions(part, blocks[i].shared);
        }
    });
    blocks.push_back({.shared = fixed});
    keep_shared_positions(blocks);
    return blocks;
}

/// Takes a block's source, its parts and its own options, and gives its parts at each level.
using Simplifier = std::function<std::vector<std::vector<Geometry>>(const BlockSource&, std::vector<Geometry>,
                                                                    const SimplifyOptions&)>;

/// For each source, its blocks at each level.
std::vector<std::vector<std::vector<HeldBlocks::Block>>> simplify_each_block(const BlockSources& sources,
                                                                             const SimplifyOptions& options,
                                                                             const Simplifier& simplify) {
    const std::size_t levels = options.tolerances.size();
    std::vector<std::vector<std::vector<HeldBlocks::Block>>> made;
    for (const auto& source : sources) {
        made.emplace_back(levels, std::vector<HeldBlocks::Block>(source->blocks().size()));
    }
    std::vector<ListedBlock> blocks = list_blocks(sources, options.fixed);
    ProgressMeter progress("simplifying", blocks.size());
    parallel_in_order(blocks.size(), [&](std::size_t i, std::size_t /*worker*/) {
        auto& [source, block, shared] = blocks[i];
        std::vector<Geometry> parts;
        sources[source]->fill(block, Fill::everything, parts);
        std::vector<std::vector<Geometry>> simple = simplify(
            *sources[source], std::move(parts), {options.tolerances, std::move(shared), options.scale, options.leeway});
        for (std::size_t level = 0; level < levels; ++level) {
            made[source][level][block] = {std::move(simple[level]), sources[source]->blocks()[block].chunk};
        }
        progress.advance();
    });
    return made;
}

}  // namespace

std::vector<BlockSources> simplified_blocks(const BlockSources& sources, const SimplifyOptions& options) {
    std::vector<BlockSources> levels(options.tolerances.size());
    auto made =
        simplify_each_block(sources, options, [](const BlockSource& source, auto parts, const SimplifyOptions& own) {
            return simplified(source.surfaces(), std::move(parts), own);
        });
    for (std::size_t source = 0; source < sources.size(); ++source) {
        for (std::size_t level = 0; level < levels.size(); ++level) {
            levels[level].push_back(
                std::make_shared<const HeldBlocks>(sources[source]->surfaces(), std::move(made[source][level])));
        }
    }
    return levels;
}

BlockSources simplified_shapes(const BlockSources& sources, const SimplifyOptions& options) {
    auto made = simplify_each_block(sources, options,
                                    [](const BlockSource& /*source*/, const auto& parts, const SimplifyOptions& own) {
                                        return std::vector<std::vector<Geometry>>{{simplified_shape(parts, own)}};
                                    });
    BlockSources shapes;
    for (auto& own : made) {
        shapes.push_back(std::make_shared<const HeldBlocks>(std::vector<Surface>(1), std::move(own.front())));
    }
    return shapes;
}

}  // namespace splinecast
