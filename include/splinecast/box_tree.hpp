// A dynamic binary tree of axis-aligned boxes.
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

/// Items are known by their ids, so the same edits always give the same tree and the same order of results. Its const
/// functions may be called from many threads at once. A tree that has been moved from may only be assigned or
/// destroyed.
class BoxTree {
public:
    using Id = std::uint64_t;

    /// It holds its surface. An item's must be finite, with `min` nowhere above `max`, or an Error is thrown.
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

    BoxTree();

    /// Builds a balanced tree at once. Throws an Error if an id repeats.
    explicit BoxTree(std::vector<Item> items);

    BoxTree(BoxTree&& other) noexcept;
    BoxTree& operator=(BoxTree&& other) noexcept;
    ~BoxTree();

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::optional<Bounds> find(Id id) const;

    /// False, with no change, if the id is taken.
    bool insert(const Item& item);

    void insert_or_replace(const Item& item);

    /// These two are false, with no change, if there is no such id.
    bool erase(Id id);
    bool move(Id id, const Bounds& bounds);

    /// Edits leave the tree as uneven as they make it, short of 64 levels deep. Call this once a frame to even it out.
    /// It re-sorts about `budget` items at most, and is true once there is nothing left to do.
    bool rebalance(std::size_t budget);

    /// Visits each item that touches the bounds. The visitor must not edit the tree.
    void query(const Bounds& bounds, const std::function<void(const Item&)>& visit) const;

    /// Visits the items whose bounds the ray meets, roughly from near to far. The visitor is given the reach so far,
    /// and returns it to go on, a smaller one to pass over what lies beyond a hit, or a negative one to stop.
    void cast(const Ray& ray, const std::function<double(const Item&, double)>& visit) const;

    /// For the library's own use.
    [[nodiscard]] const BoxNodes& nodes() const { return *nodes_; }

private:
    std::unique_ptr<BoxNodes> nodes_;
};

}  // namespace splinecast
