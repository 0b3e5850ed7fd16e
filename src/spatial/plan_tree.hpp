// Fixed rectangles in plan, which can be searched by overlap or by distance.
#pragma once

#include <optional>
#include <vector>

#include "core/plan.hpp"
#include "spatial/box_nodes.hpp"
#include "spatial/box_tests.hpp"

namespace splinecast {

class PlanTree {
public:
    PlanTree() = default;

    /// An item is known by its index. An empty rectangle is left out.
    explicit PlanTree(const std::vector<Rectangle>& bounds) {
        std::vector<BoxTree::Item> items;
        items.reserve(bounds.size());
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            if (bounds[i].min.x <= bounds[i].max.x) {
                items.push_back({i, {at_height(bounds[i].min, 0), at_height(bounds[i].max, 0)}});
            }
        }
        tree_ = BoxTree(std::move(items));
    }

    /// Calls the visitor with each item whose rectangle meets the region.
    template <typename Visitor>
    void visit(const Rectangle& region, const Visitor& visitor) const {
        visit_items(
            tree_.nodes(),
            [&](const auto& box) {
                return region.meets({in_plan(box.min), in_plan(box.max)});
            },
            [&](const BoxTree::Item& item) { visitor(static_cast<std::size_t>(item.id)); });
    }

    struct Nearest {
        std::size_t item = 0;
        double gap = 0;
    };

    /// The item with the least gap that is under `reach`. `gap_from` gives an item's gap, which is no less than the
    /// distance to its rectangle unless it is 0 or less. The first such item ends the search.
    template <typename Gap>
    [[nodiscard]] std::optional<Nearest> nearest(const Vec2& place, double reach, const Gap& gap_from) const {
        const BoxNodes& nodes = tree_.nodes();
        const auto squared_gap = [&](const auto& box) {
            const double across = std::max({0.0, box.min.x - place.x, place.x - box.max.x});
            const double along = std::max({0.0, box.min.z - place.y, place.y - box.max.z});
            return across * across + along * along;
        };
        std::optional<Nearest> best;
        for (Pending<BoxNodes::most_depth> pending; !pending.empty() && reach > 0;) {
            const BoxNode& node = nodes[pending.pop()];
            if (squared_gap(node.box) > reach * reach) {
                continue;
            }
            if (!node.is_leaf()) {
                const auto [near, far] = std::minmax(
                    node.children[0], node.children[1],
                    [&](NodeNumber a, NodeNumber b) { return squared_gap(nodes[a].box) < squared_gap(nodes[b].box); });
                pending.push(far);
                pending.push(near);
                continue;
            }
            for (const BoxTree::Item& item : nodes.items_of(node)) {
                if (const double gap = squared_gap(item.bounds) <= reach * reach ? gap_from(item.id) : infinity;
                    gap < reach) {
                    reach = gap;
                    best = {item.id, gap};
                }
            }
        }
        return best;
    }

private:
    BoxTree tree_;
};

}  // namespace splinecast
