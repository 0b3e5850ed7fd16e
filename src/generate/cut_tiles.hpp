// The different ways in which one tile is cut along a path.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "mesh/sliced_tile.hpp"

namespace splinecast {

/// Cuttings that recur are kept ready. The rest are made again when they are wanted, so memory stays flat however
/// many there are.
class CutTiles {
public:
    explicit CutTiles(Tile tile) : tile_(std::move(tile)) {}

    [[nodiscard]] const Tile& tile() const { return tile_; }

    /// The cutting's number, which is the same for equal cuttings.
    std::size_t add(Cutting cutting);

    /// Call this once all are added, and before the two below.
    void measure();

    /// For each of the tile's primitives.
    [[nodiscard]] const std::vector<Counts>& counts(std::size_t number) const { return entries_[number].counts; }

    [[nodiscard]] std::shared_ptr<const SlicedTile> sliced(std::size_t number) const;

private:
    struct Entry {
        const Cutting* cutting = nullptr;
        std::size_t uses = 0;
        std::vector<Counts> counts;
        std::shared_ptr<const SlicedTile> ready;
    };

    Tile tile_;
    std::map<Cutting, std::size_t> numbers_;
    std::vector<Entry> entries_;
};

}  // namespace splinecast
