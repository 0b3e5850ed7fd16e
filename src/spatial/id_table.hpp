// Which leaf holds each id: a hash table with linear probing, since a node-based map would cost more than the tree.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

namespace splinecast {

using NodeNumber = std::uint32_t;
constexpr NodeNumber no_node = std::numeric_limits<NodeNumber>::max();

class IdTable {
public:
    [[nodiscard]] std::size_t size() const { return size_; }

    /// The leaf that holds the id, or `no_node` if the id is absent.
    [[nodiscard]] NodeNumber leaf_of(std::uint64_t id) const { return slots_[place_of(id)].leaf; }

    void set(std::uint64_t id, NodeNumber leaf);

    /// The id must be present.
    void erase(std::uint64_t id);

private:
    struct Slot {
        std::uint64_t id = 0;
        NodeNumber leaf = no_node;
    };

    [[nodiscard]] std::size_t home_of(std::uint64_t id) const;

    /// The index of the slot that holds the id, or of the free slot where it would go.
    [[nodiscard]] std::size_t place_of(std::uint64_t id) const;

    std::vector<Slot> slots_{2};  // The size is a power of two, and at most half of the slots are full.
    std::size_t size_ = 0;
};

}  // namespace splinecast
