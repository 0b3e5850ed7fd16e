#include <map>
#include <random>
#include <set>

#include "spatial/box_nodes.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace splinecast {
namespace {

using Item = BoxTree::Item;

/// Checks every rule of the structure under a node, and gives its height.
class Validator {
public:
    explicit Validator(const BoxTree& tree) : nodes_(tree.nodes()) {
        height = check(BoxNodes::root);
        sound = sound && nodes_[BoxNodes::root].count == tree.size() && height <= BoxNodes::most_depth;
    }

    bool sound = true;
    std::size_t height = 0;

private:
    [[nodiscard]] NodeNumber way_down(const Item& item) const {
        NodeNumber node = BoxNodes::root;
        while (!nodes_[node].is_leaf()) {
            node = nodes_[node].children[BoxKey::of(item, nodes_[node].axis) < nodes_[node].partition ? 0 : 1];
        }
        return node;
    }

    std::size_t check(NodeNumber number) {
        const BoxNode& node = nodes_[number];
        Box box;
        std::size_t below = 0;
        if (node.is_leaf()) {
            sound = sound && node.count <= 8 && (node.count > 0 || number == BoxNodes::root);
            for (const Item& item : nodes_.items_of(node)) {
                box.add(Box{item.bounds.min, item.bounds.max});
                sound = sound && way_down(item) == number && nodes_.ids().leaf_of(item.id) == number;
            }
        } else {
            for (const NodeNumber child : node.children) {
                below = std::max(below, 1 + check(child));
                box.add(nodes_[child].box);
                sound = sound && nodes_[child].parent == number && (node.holds_uneven || !nodes_[child].holds_uneven);
            }
            sound = sound && node.count == nodes_[node.children[0]].count + nodes_[node.children[1]].count;
        }
        sound = sound && box.min == node.box.min && box.max == node.box.max;
        return below;
    }

    const BoxNodes& nodes_;
};

Item cube(BoxTree::Id id, const Vec3& corner, double size = 1) {
    return {id, {corner, corner + size}};
}

std::set<BoxTree::Id> touching(const BoxTree& tree, const BoxTree::Bounds& bounds) {
    std::set<BoxTree::Id> found;
    tree.query(bounds, [&](const Item& item) { EXPECT_TRUE(found.insert(item.id).second); });
    return found;
}

/// A tree and a plain map that get the same edits. Corners lie on a small grid, so that many tie on a partition.
class Twins {
public:
    explicit Twins(int seed) : random_(static_cast<unsigned>(seed)) {}

    void edit(bool growing) {
        const Item item = any_cube();
        const bool is_present = plain_.contains(item.id);
        const auto choice = random_() % 10;
        if (choice == 0) {
            tree_.rebalance(random_() % 60);
        } else if (choice == 1) {
            tree_.insert_or_replace(item);
            plain_[item.id] = item;
        } else if (choice == 2) {
            EXPECT_EQ(tree_.move(item.id, item.bounds), is_present);
            if (is_present) {
                plain_[item.id] = item;
            }
        } else if (growing && choice < 9) {
            EXPECT_EQ(tree_.insert(item), plain_.emplace(item.id, item).second);
        } else {
            EXPECT_EQ(tree_.erase(item.id), plain_.erase(item.id) == 1);
        }
        EXPECT_TRUE(Validator(tree_).sound);
        EXPECT_EQ(tree_.size(), plain_.size());
        EXPECT_TRUE(plain_.contains(item.id) ? tree_.find(item.id).value().max == plain_[item.id].bounds.max
                                             : !tree_.find(item.id));
    }

    /// A ray along an axis meets just what a thin box along it touches.
    void compare_searches() {
        const BoxTree::Bounds box = any_cube().bounds;
        Vec3 along(0);
        along[static_cast<int>(random_() % 3)] = random_() % 2 == 0 ? 2 : -2;
        std::set<BoxTree::Id> hit;
        tree_.cast({box.min, along, 3}, [&](const Item& item, double reach) {
            hit.insert(item.id);
            return reach;
        });
        EXPECT_EQ(touching(tree_, box), brute_force(box));
        EXPECT_EQ(hit,
                  brute_force({glm::min(box.min, box.min + along * 3.0), glm::max(box.min, box.min + along * 3.0)}));
    }

private:
    Item any_cube() {
        return cube(random_() % 200, Vec3{random_() % 12, random_() % 3, random_() % 12},
                    static_cast<double>(random_() % 3));
    }

    [[nodiscard]] std::set<BoxTree::Id> brute_force(const BoxTree::Bounds& box) const {
        std::set<BoxTree::Id> found;
        for (const auto& [id, item] : plain_) {
            if (glm::max(box.min, item.bounds.min) ==
                glm::min(glm::max(box.min, item.bounds.min), glm::min(box.max, item.bounds.max))) {
                found.insert(id);
            }
        }
        return found;
    }

    std::mt19937 random_;
    BoxTree tree_;
    std::map<BoxTree::Id, Item> plain_;
};

TEST(BoxTree, AgreesWithBruteForceAfterEveryEdit) {
    check_property(6, [] {
        Twins twins(any_whole(0, 1000));
        for (int step = 0; step < 900; ++step) {
            twins.edit(step < 400);
            twins.compare_searches();
        }
    });
}

TEST(BoxTree, SplitsAFullLeafAtItsMedianAndOutlivesTheTieBreaker) {
    BoxTree tree;
    for (BoxTree::Id id = 0; id < 9; ++id) {
        EXPECT_TRUE(tree.nodes()[BoxNodes::root].is_leaf());
        tree.insert(cube(10 * id, Vec3(0)));
    }
    const BoxNode root = tree.nodes()[BoxNodes::root];
    EXPECT_EQ(root.partition.id, 40);
    EXPECT_EQ(tree.nodes()[root.children[0]].count, 4);
    tree.erase(40);
    tree.insert(cube(39, Vec3(0)));
    tree.insert(cube(41, Vec3(0)));
    EXPECT_EQ(tree.nodes().ids().leaf_of(39), root.children[0]);
    EXPECT_EQ(tree.nodes().ids().leaf_of(41), root.children[1]);
}

TEST(BoxTree, HoldsAHundredThousandIdenticalBoxes) {
    BoxTree tree;
    for (BoxTree::Id id = 0; id < 100'000; ++id) {
        tree.insert(cube(id, Vec3(5)));
    }
    EXPECT_TRUE(Validator(tree).sound);
    EXPECT_EQ(touching(tree, {Vec3(6), Vec3(7)}).size(), 100'000);
    for (BoxTree::Id id = 0; id < 100'000; ++id) {
        ASSERT_TRUE(tree.erase(id * 7 % 100'000));
    }
    EXPECT_TRUE(Validator(tree).sound);
    EXPECT_THAT(touching(tree, {Vec3(-infinity), Vec3(infinity)}), IsEmpty());
}

TEST(BoxTree, LeavesSortedItemsUnevenUntilItIsRebalancedBitByBit) {
    for (const double step : {1.0, -1.0, 0.0}) {
        BoxTree tree;
        for (BoxTree::Id id = 0; id < 2000; ++id) {
            tree.insert(cube(id, Vec3(1, 0.5, 0.1) * (step * static_cast<double>(id))));
        }
        EXPECT_GT(Validator(tree).height, 40);
        int frames = 1;
        for (; !tree.rebalance(100); ++frames) {
            ASSERT_LT(frames, 400);
        }
        EXPECT_GT(frames, 1);
        EXPECT_TRUE(Validator(tree).sound);
        EXPECT_LT(Validator(tree).height, 22);
    }
}

TEST(BoxTree, CastFindsTheNearestWithoutVisitingTheRest) {
    std::vector<Item> row;
    row.reserve(1000);
    for (BoxTree::Id id = 0; id < 1000; ++id) {
        row.push_back(cube(id, Vec3(2.0 * static_cast<double>(id))));
    }
    const BoxTree tree(row);
    EXPECT_EQ(Validator(tree).height, 7);
    std::set<BoxTree::Id> visited;
    tree.cast({Vec3(1001.5), Vec3(-1), infinity}, [&](const Item& item, double) {
        visited.insert(item.id);
        return 1001.5 - item.bounds.max.x;
    });
    EXPECT_EQ(*visited.rbegin(), 500);
    EXPECT_LE(visited.size(), 8);
}

TEST(BoxTree, RefusesBadBoundsAndRepeatedIdsWithNoChange) {
    BoxTree tree({cube(1, Vec3(0))});
    EXPECT_THAT(error_of([&] { tree.move(1, {Vec3(1), Vec3(0)}); }), HasSubstr("least first"));
    EXPECT_THAT(error_of([&] { tree.insert_or_replace(cube(1, Vec3(NAN))); }), HasSubstr("finite"));
    EXPECT_EQ(tree.find(1).value().max, Vec3(1));
    EXPECT_THAT(error_of([] { BoxTree(std::vector(20, cube(1, Vec3(0)))); }), HasSubstr("19 of the items repeat"));
}

}  // namespace

}  // namespace splinecast
