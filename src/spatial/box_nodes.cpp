#include "spatial/box_nodes.hpp"

#include <utility>

namespace splinecast {
namespace {

template <typename Entry>
NodeNumber take_from_pool(std::vector<Entry>& pool, std::vector<NodeNumber>& free) {
    if (free.empty()) {
        pool.emplace_back();
        return static_cast<NodeNumber>(pool.size() - 1);
    }
    const NodeNumber number = free.back();
    free.pop_back();
    return number;
}

/// The axis along which the items' centres are most spread.
std::uint8_t widest_axis(std::span<const BoxTree::Item> items) {
    Box centres;
    for (const BoxTree::Item& item : items) {
        centres.add(item.bounds.min / 2.0 + item.bounds.max / 2.0);
    }
    return static_cast<std::uint8_t>(longest_axis(centres.size()));
}

}  // namespace

BoxNodes::BoxNodes(std::vector<Item> items) {
    build(new_node(no_node), items);
}

NodeNumber BoxNodes::new_node(NodeNumber parent) {
    const NodeNumber node = take_from_pool(nodes_, free_nodes_);
    nodes_[node] = {.parent = parent};
    return node;
}

bool BoxNodes::is_uneven(const BoxNode& node) const {
    return node.count > 2 * leaf_capacity &&
           std::min(nodes_[node.children[0]].count, nodes_[node.children[1]].count) < node.count / 4;
}

/// Works out what a node holds from its items or its children.
void BoxNodes::refresh(NodeNumber node) {
    BoxNode& own = nodes_[node];
    if (own.is_leaf()) {
        own.box = {};
        own.holds_uneven = false;
        for (const Item& item : items_of(own)) {
            own.box.add(Box{item.bounds.min, item.bounds.max});
        }
        return;
    }
    const BoxNode& low = nodes_[own.children[0]];
    const BoxNode& high = nodes_[own.children[1]];
    own.box = low.box;
    own.box.add(high.box);
    own.count = low.count + high.count;
    own.holds_uneven = low.holds_uneven || high.holds_uneven || is_uneven(own);
}

void BoxNodes::refresh_above(NodeNumber node) {
    for (node = nodes_[node].parent; node != no_node; node = nodes_[node].parent) {
        refresh(node);
    }
}

/// Builds a subtree of `items` at `node`, which must have neither children nor a shelf.
void BoxNodes::build(NodeNumber node, std::span<Item> items) {
    if (items.size() <= leaf_capacity) {
        nodes_[node].shelf = take_from_pool(shelves_, free_shelves_);
        nodes_[node].count = static_cast<std::uint32_t>(items.size());
        std::ranges::copy(items, shelves_[nodes_[node].shelf].begin());
        for (const Item& item : items) {
            ids_.set(item.id, node);
        }
    } else {
        const std::uint8_t axis = widest_axis(items);
        const std::size_t half = items.size() / 2;
        std::ranges::nth_element(
            items, items.begin() + static_cast<std::ptrdiff_t>(half),
            [=](const Item& a, const Item& b) { return BoxKey::of(a, axis) < BoxKey::of(b, axis); });
        const std::array<NodeNumber, 2> children{new_node(node), new_node(node)};
        nodes_[node] = {.partition = BoxKey::of(items[half], axis),
                        .children = children,
                        .parent = nodes_[node].parent,
                        .axis = axis};
        build(children[0], items.first(half));
        build(children[1], items.subspan(half));
    }
    refresh(node);
}

/// Appends the subtree's items to `items`, and leaves `node` with neither children nor a shelf.
void BoxNodes::take_items(NodeNumber node, std::vector<Item>& items) {
    BoxNode& own = nodes_[node];
    if (own.is_leaf()) {
        std::ranges::copy(items_of(own), std::back_inserter(items));
        free_shelves_.push_back(own.shelf);
    } else {
        for (const NodeNumber child : own.children) {
            take_items(child, items);
            free_nodes_.push_back(child);
        }
    }
    own = {.parent = own.parent};
}

void BoxNodes::rebuild(NodeNumber node) {
    std::vector<Item> items;
    items.reserve(nodes_[node].count);
    take_items(node, items);
    build(node, items);
    refresh_above(node);
}

/// Items that come in sorted order would make one long chain. At the deepest level allowed, the lowest ancestor that is
/// twice as tall as it need be is rebuilt, which costs a logarithm for each insert in the long run: Galperin and
/// Rivest, "Scapegoat trees", 1993.
void BoxNodes::limit_depth(NodeNumber node) {
    for (unsigned height = 0; node != root && std::uint64_t{nodes_[node].count} >= std::uint64_t{1} << (height / 2);
         ++height) {
        node = nodes_[node].parent;
    }
    rebuild(node);
}

void BoxNodes::insert(const Item& item) {
    NodeNumber node = root;
    std::size_t depth = 0;
    for (; !nodes_[node].is_leaf(); ++depth) {
        node = nodes_[node].children[BoxKey::of(item, nodes_[node].axis) < nodes_[node].partition ? 0 : 1];
    }
    BoxNode& leaf = nodes_[node];
    if (leaf.count < leaf_capacity) {
        shelves_[leaf.shelf][leaf.count++] = item;
        leaf.box.add(Box{item.bounds.min, item.bounds.max});
        ids_.set(item.id, node);
        refresh_above(node);
        return;
    }
    std::array<Item, leaf_capacity + 1> items{item};
    std::ranges::copy(items_of(leaf), items.begin() + 1);
    free_shelves_.push_back(std::exchange(leaf.shelf, no_node));
    build(node, items);
    refresh_above(node);
    if (depth + 1 >= most_depth) {
        limit_depth(node);
    }
}

/// Removes an empty leaf, by moving its sibling into their parent's place.
void BoxNodes::replace_by_sibling(NodeNumber leaf) {
    const NodeNumber parent = nodes_[leaf].parent;
    const NodeNumber sibling = nodes_[parent].children[nodes_[parent].children[0] == leaf ? 1 : 0];
    nodes_[sibling].parent = nodes_[parent].parent;
    const BoxNode& moved = nodes_[parent] = nodes_[sibling];
    if (moved.is_leaf()) {
        for (const Item& item : items_of(moved)) {
            ids_.set(item.id, parent);
        }
    } else {
        nodes_[moved.children[0]].parent = nodes_[moved.children[1]].parent = parent;
    }
    free_shelves_.push_back(nodes_[leaf].shelf);
    free_nodes_.insert(free_nodes_.end(), {leaf, sibling});
    refresh_above(parent);
}

void BoxNodes::erase(BoxTree::Id id) {
    const NodeNumber node = ids_.leaf_of(id);
    ids_.erase(id);
    BoxNode& leaf = nodes_[node];
    const std::span<Item> items = std::span(shelves_[leaf.shelf]).first(leaf.count--);
    *std::ranges::find(items, id, &Item::id) = items.back();
    if (leaf.count == 0 && node != root) {
        replace_by_sibling(node);
    } else {
        refresh(node);
        refresh_above(node);
    }
}

}  // namespace splinecast
