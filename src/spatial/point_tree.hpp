// A k-d tree over fixed points in a plane.
#pragma once

#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace splinecast {

class PointTree {
public:
    explicit PointTree(const std::vector<Vec2>& points);

    /// Whether `test` holds for the index of some point. Points are passed over where `may_hold` is false for the least
    /// and greatest corners of a rectangle round them.
    template <typename MayHold, typename Test>
    [[nodiscard]] bool any_of(const MayHold& may_hold, const Test& test) const {
        return any_below(1, order_, may_hold, test);
    }

private:
    static constexpr std::size_t leaf_size = 16;

    void build(std::size_t node, std::span<std::size_t> members, const std::vector<Vec2>& points);

    template <typename MayHold, typename Test>
    [[nodiscard]] bool any_below(std::size_t node, std::span<const std::size_t> members, const MayHold& may_hold,
                                 const Test& test) const {
        if (members.size() <= leaf_size) {
            return std::ranges::any_of(members, test);
        }
        const std::size_t half = members.size() / 2;
        return may_hold(bounds_[node][0], bounds_[node][1]) &&
               (any_below(2 * node, members.first(half), may_hold, test) ||
                any_below(2 * node + 1, members.subspan(half), may_hold, test));
    }

    std::vector<std::size_t> order_;
    std::vector<std::array<Vec2, 2>>
        bounds_;  // For each inner node. The root is 1, and n's children are 2n and 2n + 1.
};

}  // namespace splinecast
