#include "spatial/rebalance.hpp"

#include <queue>
#include <utility>

namespace splinecast {
namespace {

/// Gives the items under a node in order along an axis, from either end, opening only the nodes that it must.
class OrderedWalk {
public:
    OrderedWalk(const BoxNodes& nodes, NodeNumber top, int axis, bool descending)
        : nodes_(&nodes), axis_(axis), descending_(descending) {
        add_node(top, {-infinity, 0});
    }

    /// The next item in order. At least one must be left.
    BoxTree::Item next() {
        while (true) {
            const Entry entry = queue_.top();
            queue_.pop();
            if (entry.item != nullptr) {
                return *entry.item;
            }
            open((*nodes_)[entry.node], entry.least);
        }
    }

private:
    /// An item, or a node with a key that none of its items comes before. Keys are negated when descending.
    struct Entry {
        BoxKey least;
        NodeNumber node = no_node;
        const BoxTree::Item* item = nullptr;

        bool operator<(const Entry& other) const { return other.least < least; }
    };

    [[nodiscard]] BoxKey turned(const BoxKey& key) const { return descending_ ? BoxKey{-key.centre, ~key.id} : key; }

    void add_node(NodeNumber node, const BoxKey& inherited) {
        const Box& box = (*nodes_)[node].box;
        queue_.push({std::max(inherited, {descending_ ? -box.max[axis_] : box.min[axis_], 0}), node});
    }

    void open(const BoxNode& node, const BoxKey& least) {
        if (node.is_leaf()) {
            for (const BoxTree::Item& item : nodes_->items_of(node)) {
                queue_.push({turned(BoxKey::of(item, axis_)), no_node, &item});
            }
            return;
        }
        add_node(node.children[descending_ ? 1 : 0], least);
        add_node(node.children[descending_ ? 0 : 1],
                 std::cmp_equal(node.axis, axis_) ? std::max(least, turned(node.partition)) : least);
    }

    const BoxNodes* nodes_;
    int axis_;
    bool descending_;
    std::priority_queue<Entry> queue_;
};

NodeNumber highest_uneven(const BoxNodes& nodes) {
    NodeNumber node = BoxNodes::root;
    while (!nodes.is_uneven(nodes[node])) {
        node = nodes[node].children[nodes[nodes[node].children[0]].holds_uneven ? 0 : 1];
    }
    return node;
}

/// Moves a node's partition into its larger child, past `most` items at most. Returns how many changed sides.
std::size_t shift_partition(BoxNodes& nodes, NodeNumber node, std::size_t most) {
    const BoxNode own = nodes[node];
    const bool low_is_heavy = nodes[own.children[0]].count > nodes[own.children[1]].count;
    const NodeNumber heavy = own.children[low_is_heavy ? 0 : 1];
    std::vector<BoxTree::Item> moving(std::min<std::size_t>(most, nodes[heavy].count - own.count / 2));
    OrderedWalk walk(nodes, heavy, own.axis, low_is_heavy);
    std::ranges::generate(moving, [&] { return walk.next(); });
    const BoxKey partition = BoxKey::of(low_is_heavy ? moving.back() : walk.next(), own.axis);
    for (const BoxTree::Item& item : moving) {
        nodes.erase(item.id);
    }
    nodes.set_partition(node, partition);
    for (const BoxTree::Item& item : moving) {
        nodes.insert(item);
    }
    return moving.size();
}

}  // namespace

bool rebalance_nodes(BoxNodes& nodes, std::size_t budget) {
    while (budget > 0 && nodes[BoxNodes::root].holds_uneven) {
        const NodeNumber node = highest_uneven(nodes);
        if (nodes[node].count <= budget) {
            budget -= nodes[node].count;
            nodes.rebuild(node);
        } else {
            budget -= shift_partition(nodes, node, budget);
        }
    }
    return !nodes[BoxNodes::root].holds_uneven;
}

}  // namespace splinecast
