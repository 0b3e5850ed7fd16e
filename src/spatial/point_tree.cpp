#include "spatial/point_tree.hpp"

#include <numeric>

namespace splinecast {

PointTree::PointTree(const std::vector<Vec2>& points) : order_(points.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    build(1, order_, points);
}

void PointTree::build(std::size_t node, std::span<std::size_t> members, const std::vector<Vec2>& points) {
    if (members.size() <= leaf_size) {
        return;
    }
    Vec2 low(infinity);
    Vec2 high(-infinity);
    for (const std::size_t member : members) {
        low = glm::min(low, points[member]);
        high = glm::max(high, points[member]);
    }
    bounds_.resize(std::max(bounds_.size(), node + 1));
    bounds_[node] = {low, high};
    const int axis = high.x - low.x >= high.y - low.y ? 0 : 1;
    std::ranges::nth_element(members, members.begin() + std::ssize(members) / 2, {},
                             [&](std::size_t member) { return points[member][axis]; });
    build(2 * node, members.first(members.size() / 2), points);
    build(2 * node + 1, members.subspan(members.size() / 2), points);
}

}  // namespace splinecast
