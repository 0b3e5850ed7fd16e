// A dynamic binary tree of axis-aligned boxes: a bounding volume hierarchy. Bad input throws only where a function says
// that it does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <glm/vec3.hpp>

#include "splinecast/diagnostics.hpp"
#include "splinecast/version.hpp"

namespace splinecast {

class BoxNodes;

/// Items are known by their ids, so the same edits always give the same tree and the same order of results. The tree's
/// const functions may be called from many threads at once. A tree that has been moved from may only be assigned or
/// destroyed.
class BoxTree {
public:
    using Id = std::uint64_t;

    /// An axis-aligned box, including its surface. An item's bounds are valid if they are finite, and `min` is nowhere
    /// above `max`.
    struct Bounds {
        glm::dvec3 min{};
        glm::dvec3 max{};
    };

    struct Item {
        Id id = 0;
        Bounds bounds;
    };

    /// The points `origin + t * direction`, for t from 0 to `reach`.
    struct Ray {
        glm::dvec3 origin{};
        glm::dvec3 direction{};
        double reach = 0;
    };

    /// Gives an empty tree.
    BoxTree();

    /// Builds a balanced tree of the items at once. Throws Error if an id repeats, or an item's bounds are not valid.
    explicit BoxTree(std::vector<Item> items);

    BoxTree(BoxTree&& other) noexcept;
    BoxTree& operator=(BoxTree&& other) noexcept;
    ~BoxTree();

    /// Gives the number of items.
    [[nodiscard]] std::size_t size() const;

    /// Gives the bounds of the item with this id, or nothing if there is no such item.
    [[nodiscard]] std::optional<Bounds> find(Id id) const;

    /// Adds the item and gives true. Gives false, with no change, if its id is taken. Throws Error, with no change, if
    /// its bounds are not valid.
    bool insert(const Item& item);

    /// Adds the item, in place of any with the same id. Throws Error, with no change, if its bounds are not valid.
    void insert_or_replace(const Item& item);

    /// Removes the item with this id and gives true. Gives false, with no change, if there is no such item.
    bool erase(Id id);

    /// Sets the bounds of the item with this id and gives true. Gives false, with no change, if there is no such item.
    /// Throws Error, with no change, if the bounds are not valid.
    bool move(Id id, const Bounds& bounds);

    /// Evens out the tree, which edits may leave unbalanced, though short of 64 levels deep. Call it once a frame. It
    /// re-sorts about `budget` items at most, and gives true once there is nothing left to do.
    bool rebalance(std::size_t budget);

    /// Calls `visit` for each item whose bounds overlap or touch `bounds`. The visitor must not edit the tree.
    void query(const Bounds& bounds, const std::function<void(const Item&)>& visit) const;

    /// Calls `visit` for each item whose bounds the ray meets, roughly from near to far. The visitor is given the ray's
    /// current `reach`, and returns it to go on, a smaller one to skip what lies beyond a hit, or a negative one to
    /// stop. It must not edit the tree.
    void cast(const Ray& ray, const std::function<double(const Item&, double)>& visit) const;

    /// For the library's own use.
    [[nodiscard]] const BoxNodes& nodes() const { return *nodes_; }

private:
    std::unique_ptr<BoxNodes> nodes_;
};

}  // namespace splinecast
