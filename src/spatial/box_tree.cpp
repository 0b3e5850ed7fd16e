// The public BoxTree: checks its items, and walks its nodes for box queries and ray casts.
#include "splinecast/box_tree.hpp"

#include <fmt/core.h>

#include "spatial/box_tests.hpp"
#include "spatial/rebalance.hpp"

namespace splinecast {
namespace {

void check_item(const BoxTree::Item& item) {
    for (int axis = 0; axis < 3; ++axis) {
        const double low = item.bounds.min[axis];
        const double high = item.bounds.max[axis];
        if (!std::isfinite(low) || !std::isfinite(high) || low > high) {
            throw Error(fmt::format("the box of item {} runs from {} to {}; give finite bounds, with the least first",
                                    item.id, low, high));
        }
    }
}

std::vector<BoxTree::Item> checked(std::vector<BoxTree::Item> items) {
    std::ranges::for_each(items, check_item);
    return items;
}

}  // namespace

BoxTree::BoxTree() : BoxTree(std::vector<Item>()) {}

BoxTree::BoxTree(std::vector<Item> items) : nodes_(std::make_unique<BoxNodes>(checked(std::move(items)))) {
    if (const std::size_t repeats = (*nodes_)[BoxNodes::root].count - size(); repeats > 0) {
        throw Error(fmt::format("{} of the items repeat an earlier one's id; give each its own", repeats));
    }
}

BoxTree::BoxTree(BoxTree&& other) noexcept = default;
BoxTree& BoxTree::operator=(BoxTree&& other) noexcept = default;
BoxTree::~BoxTree() = default;

std::size_t BoxTree::size() const {
    return nodes_->ids().size();
}

std::optional<BoxTree::Bounds> BoxTree::find(Id id) const {
    const NodeNumber leaf = nodes_->ids().leaf_of(id);
    if (leaf == no_node) {
        return std::nullopt;
    }
    return std::ranges::find(nodes_->items_of((*nodes_)[leaf]), id, &Item::id)->bounds;
}

bool BoxTree::insert(const Item& item) {
    check_item(item);
    const bool is_new = nodes_->ids().leaf_of(item.id) == no_node;
    if (is_new) {
        nodes_->insert(item);
    }
    return is_new;
}

void BoxTree::insert_or_replace(const Item& item) {
    check_item(item);
    erase(item.id);
    nodes_->insert(item);
}

bool BoxTree::erase(Id id) {
    const bool is_present = nodes_->ids().leaf_of(id) != no_node;
    if (is_present) {
        nodes_->erase(id);
    }
    return is_present;
}

bool BoxTree::move(Id id, const Bounds& bounds) {
    check_item({id, bounds});
    return erase(id) && insert({id, bounds});
}

bool BoxTree::rebalance(std::size_t budget) {
    return rebalance_nodes(*nodes_, budget);
}

void BoxTree::query(const Bounds& bounds, const std::function<void(const Item&)>& visit) const {
    visit_items(
        *nodes_, [&](const auto& box) { return touches(box, bounds); }, visit);
}

void BoxTree::cast(const Ray& ray, const std::function<double(const Item&, double)>& visit) const {
    const RayTest test(ray);
    double reach = ray.reach;
    for (Pending<BoxNodes::most_depth> pending; !pending.empty() && reach >= 0;) {
        const BoxNode& node = (*nodes_)[pending.pop()];
        if (!test.meets(node.box, reach)) {
            continue;
        }
        if (!node.is_leaf()) {
            const std::size_t first = test.falls(node.axis);
            pending.push(node.children[1 - first]);
            pending.push(node.children[first]);
            continue;
        }
        for (const Item& item : nodes_->items_of(node)) {
            if (test.meets(item.bounds, reach)) {
                reach = std::min(reach, visit(item, reach));
            }
        }
    }
}

}  // namespace splinecast
