// The different ways in which tiles are cut along a path.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "mesh/tile/sliced_tile.hpp"

namespace splinecast {

/// Cuttings that recur are kept ready. The rest are made again when they are wanted, so memory stays flat however
/// many there are.
class CutTiles {
public:
    /// `tiles` must outlive this object.
    explicit CutTiles(const std::vector<Tile>& tiles) : tiles_(&tiles) {}

    /// Records one use of a cutting, and returns its index, which is the same for equal cuttings of one tile.
    std::size_t add(std::size_t tile, Cutting cutting);

    /// Call this once all cuttings are added, and before `counts` or `sliced`.
    void measure();

    /// A cutting's vertex and triangle counts, for each of the tile's primitives.
    [[nodiscard]] const std::vector<Counts>& counts(std::size_t number) const { return entries_[number].counts; }

    [[nodiscard]] std::shared_ptr<const SlicedTile> sliced(std::size_t number) const;

private:
    struct Entry {
        const Tile* tile = nullptr;
        const Cutting* cutting = nullptr;
        std::size_t uses = 0;
        std::vector<Counts> counts;
        std::shared_ptr<const SlicedTile> ready;
    };

    const std::vector<Tile>* tiles_;
    std::map<std::pair<std::size_t, Cutting>, std::size_t> numbers_;
    std::vector<Entry> entries_;
};

}  // namespace splinecast
