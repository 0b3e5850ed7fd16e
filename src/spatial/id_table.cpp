#include "spatial/id_table.hpp"

#include <bit>
#include <utility>

namespace splinecast {

/// Fibonacci hashing: the top bits of a product with 2^64 over the golden ratio.
std::size_t IdTable::home_of(std::uint64_t id) const {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
    // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): the table always has slots.
    return id * golden >> static_cast<unsigned>(std::countl_zero(std::uint64_t{slots_.size()}) + 1);
}

std::size_t IdTable::place_of(std::uint64_t id) const {
    std::size_t place = home_of(id);
    while (slots_[place].leaf != no_node && slots_[place].id != id) {
        place = (place + 1) & (slots_.size() - 1);
    }
    return place;
}

void IdTable::set(std::uint64_t id, NodeNumber leaf) {
    if (2 * (size_ + 1) > slots_.size()) {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.leaf != no_node) {
                slots_[place_of(slot.id)] = slot;
            }
        }
    }
    Slot& slot = slots_[place_of(id)];
    size_ += slot.leaf == no_node ? 1 : 0;
    slot = {id, leaf};
}

/// Later entries move back into the hole wherever a search for them would otherwise stop at it.
void IdTable::erase(std::uint64_t id) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t hole = place_of(id);
    for (std::size_t next = (hole + 1) & mask; slots_[next].leaf != no_node; next = (next + 1) & mask) {
        if (((next - home_of(slots_[next].id)) & mask) >= ((next - hole) & mask)) {
            slots_[hole] = slots_[next];
            hole = next;
        }
    }
    slots_[hole] = {};
    --size_;
}

}  // namespace splinecast
