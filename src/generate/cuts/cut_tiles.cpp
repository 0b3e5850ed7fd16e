#include "generate/cuts/cut_tiles.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"

namespace splinecast {
namespace {

/// Sliced tiles are kept ready up to this many vertices in all, which is about 16 MB.
constexpr std::size_t most_ready_vertices = 300'000;

}  // namespace

std::size_t CutTiles::add(std::size_t tile, Cutting cutting) {
    const auto [place, is_new] = numbers_.try_emplace({tile, std::move(cutting)}, entries_.size());
    if (is_new) {
        entries_.push_back({&(*tiles_)[tile], &place->first.second});
    }
    ++entries_[place->second].uses;
    return place->second;
}

void CutTiles::measure() {
    std::vector<std::size_t> by_use(entries_.size());
    std::iota(by_use.begin(), by_use.end(), 0);
    std::ranges::sort(by_use, std::greater(), [&](std::size_t number) { return entries_[number].uses; });

    // Which sliced tiles are kept may vary with the threads' timing. What is written does not.
    std::atomic<std::size_t> ready_vertices{0};
    parallel_in_order(entries_.size(), [&](std::size_t rank, std::size_t /*worker*/) {
        Entry& entry = entries_[by_use[rank]];
        auto sliced = std::make_shared<const SlicedTile>(*entry.tile, *entry.cutting);
        std::size_t vertices = 0;
        for (const SlicedPrimitive& primitive : sliced->primitives) {
            entry.counts.push_back(primitive.counts());
            vertices += primitive.counts().vertices;
        }
        if (ready_vertices.fetch_add(vertices) < most_ready_vertices) {
            entry.ready = std::move(sliced);
        }
    });
}

std::shared_ptr<const SlicedTile> CutTiles::sliced(std::size_t number) const {
    const Entry& entry = entries_[number];
    return entry.ready ? entry.ready : std::make_shared<const SlicedTile>(*entry.tile, *entry.cutting);
}

}  // namespace splinecast
