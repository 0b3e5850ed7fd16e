// The nodes of a BoxTree, and the edits that keep them sound.
#pragma once

#include <array>
#include <span>

#include "core/geometry.hpp"
#include "spatial/box_tests.hpp"
#include "spatial/id_table.hpp"
#include "splinecast/box_tree.hpp"

namespace splinecast {

/// An item's position along an axis. The id breaks ties, so that every item belongs in exactly one leaf.
struct BoxKey {
    double centre = 0;
    BoxTree::Id id = 0;

    static BoxKey of(const BoxTree::Item& item, int axis) {
        return {item.bounds.min[axis] / 2 + item.bounds.max[axis] / 2, item.id};
    }

    bool operator<(const BoxKey& other) const {
        return centre < other.centre || (centre == other.centre && id < other.id);
    }
};

struct BoxNode {
    Box box;
    BoxKey partition;  // Items with a lower key are in the first child. The key outlives the item it came from.
    std::array<NodeNumber, 2> children{no_node, no_node};
    NodeNumber parent = no_node;
    NodeNumber shelf = no_node;  // In a leaf, the index of the shelf that holds its items.
    std::uint32_t count = 0;     // The number of items in or under this node.
    std::uint8_t axis = 0;
    bool holds_uneven = false;  // This node, or one under it, has far more items in one child than in the other.

    [[nodiscard]] bool is_leaf() const { return shelf != no_node; }
};

class BoxNodes {
public:
    using Item = BoxTree::Item;

    static constexpr std::size_t leaf_capacity = 8;

    /// No leaf lies deeper, so a walk needs no more stack than this.
    static constexpr std::size_t most_depth = 64;

    /// The root keeps its number, and is a leaf with no items when the tree is empty.
    static constexpr NodeNumber root = 0;

    /// If an id repeats, `ids` has fewer entries than there are items, and the tree must not be used.
    explicit BoxNodes(std::vector<Item> items);

    [[nodiscard]] const BoxNode& operator[](NodeNumber node) const { return nodes_[node]; }
    [[nodiscard]] std::span<const Item> items_of(const BoxNode& leaf) const {
        return std::span(shelves_[leaf.shelf]).first(leaf.count);
    }
    [[nodiscard]] const IdTable& ids() const { return ids_; }
    [[nodiscard]] bool is_uneven(const BoxNode& node) const;

    /// The id must be absent.
    void insert(const Item& item);

    /// The id must be present.
    void erase(BoxTree::Id id);

    /// Rebuilds the subtree under `node`, as balanced as it can be.
    void rebuild(NodeNumber node);

    /// The caller has erased the items that this would leave on the wrong side.
    void set_partition(NodeNumber node, const BoxKey& partition) { nodes_[node].partition = partition; }

private:
    NodeNumber new_node(NodeNumber parent);
    void build(NodeNumber node, std::span<Item> items);
    void take_items(NodeNumber node, std::vector<Item>& items);
    void refresh(NodeNumber node);
    void refresh_above(NodeNumber node);
    void replace_by_sibling(NodeNumber leaf);
    void limit_depth(NodeNumber node);

    std::vector<BoxNode> nodes_;
    std::vector<std::array<Item, leaf_capacity>> shelves_;
    std::vector<NodeNumber> free_nodes_;
    std::vector<NodeNumber> free_shelves_;
    IdTable ids_;
};

/// Visits each item whose bounds pass a test, which any box that holds such bounds must pass too.
template <typename Test, typename Visitor>
void visit_items(const BoxNodes& nodes, const Test& meets, const Visitor& visit) {
    for (Pending<BoxNodes::most_depth> pending; !pending.empty();) {
        const BoxNode& node = nodes[pending.pop()];
        if (!meets(node.box)) {
            continue;
        }
        if (!node.is_leaf()) {
            pending.push(node.children[1]);
            pending.push(node.children[0]);
            continue;
        }
        for (const BoxTree::Item& item : nodes.items_of(node)) {
            if (meets(item.bounds)) {
                visit(item);
            }
        }
    }
}

}  // namespace splinecast
