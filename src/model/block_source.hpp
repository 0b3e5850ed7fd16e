// A mesh too large to hold, as blocks whose sizes are known before any is made. Generators fill them, and writers
// drain them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "mesh/primitive.hpp"

namespace splinecast {

struct BlockPlan {
    std::vector<Counts> counts;  // The size of each of the source's surfaces in this block. Any may be zero.

    /// The index of the first block with the same indices and attributes, which may be this one. Blocks that repeat the
    /// same tiles differ only in positions, normals and tangents, so a file need hold the rest once.
    std::size_t pattern = 0;

    std::size_t chunk = 0;
};

enum class Fill {
    everything,
    shape,  // Only positions, normals and tangents.
};

/// Resizes the arrays of `part` that `what` fills, to hold `counts` vertices and triangles of the surface.
void resize_part(Geometry& part, const Surface& surface, const Counts& counts, Fill what);

class BlockSource {
public:
    /// A block with no more vertices than this has 16-bit indices.
    static constexpr std::size_t preferred_vertices = 65'535;

    BlockSource() = default;
    BlockSource(const BlockSource&) = delete;
    BlockSource& operator=(const BlockSource&) = delete;
    virtual ~BlockSource() = default;

    [[nodiscard]] virtual const std::vector<Surface>& surfaces() const = 0;
    [[nodiscard]] virtual const std::vector<BlockPlan>& blocks() const = 0;

    /// Makes `parts` the block's geometry for each surface, using its memory again. Safe from many threads.
    virtual void fill(std::size_t block, Fill what, std::vector<Geometry>& parts) const = 0;

    /// Gives the same geometry as `fill`, in one or more portions, and calls `take` whenever `parts` holds one. Indices
    /// count from the portion's first vertex. A small portion is still in the processor's cache when it is written.
    virtual void fill_in_portions(std::size_t block, Fill what, std::vector<Geometry>& parts,
                                  const std::function<void()>& take) const;

    [[nodiscard]] std::uint64_t triangle_count() const;
};

using BlockSources = std::vector<std::shared_ptr<const BlockSource>>;

/// Gathers a sequence of items, such as tiles, into blocks. Items of one kind have the same indices and attributes.
class BlockPacker {
public:
    explicit BlockPacker(std::size_t surface_count) : surface_count_(surface_count) {}

    /// Adds the next item. `counts` are for the surfaces from `first_surface` on. No block holds items of two chunks.
    void add(std::size_t kind, std::span<const Counts> counts, std::size_t first_surface, std::size_t chunk);

    struct Blocks {
        std::vector<BlockPlan> plans;
        std::vector<std::size_t> first_items;  // The index of each block's first item, and then the number of items.
    };

    [[nodiscard]] Blocks finish() &&;

private:
    /// `count` consecutive items of one kind.
    struct Repeat {
        std::size_t kind;
        std::size_t count;
        auto operator<=>(const Repeat&) const = default;
    };

    std::size_t surface_count_;
    std::size_t item_count_ = 0;
    std::size_t block_vertices_ = 0;
    Blocks blocks_;
    std::vector<std::vector<Repeat>> contents_;
};

}  // namespace splinecast
