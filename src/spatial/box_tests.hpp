// Whether a box meets another box, or a ray. A box is anything with a `min` and a `max`.
#pragma once

#include <array>

#include "core/geometry.hpp"
#include "splinecast/box_tree.hpp"

namespace splinecast {

using Ray = BoxTree::Ray;

template <typename First, typename Second>
bool touches(const First& a, const Second& b) {
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y && a.min.z <= b.max.z &&
           a.max.z >= b.min.z;
}

/// The slab test. Its far side is widened by its own rounding, so that a ray along a face or through an edge is a hit:
/// Ize, "Robust BVH ray traversal", 2013.
class RayTest {
public:
    explicit RayTest(const Ray& ray) : origin_(ray.origin), pace_(1.0 / ray.direction), far_pace_(pace_ * widening) {}

    template <typename Corners>
    [[nodiscard]] bool meets(const Corners& box, double reach) const {
        const std::array ends{&box.min, &box.max};
        double near = 0;
        // A ray that lies in a face gives NaN, which std::max and std::min ignore as their second argument.
        near = std::max(near, (ends[falls_[0]]->x - origin_.x) * pace_.x);
        near = std::max(near, (ends[falls_[1]]->y - origin_.y) * pace_.y);
        near = std::max(near, (ends[falls_[2]]->z - origin_.z) * pace_.z);
        reach = std::min(reach, (ends[1 - falls_[0]]->x - origin_.x) * far_pace_.x);
        reach = std::min(reach, (ends[1 - falls_[1]]->y - origin_.y) * far_pace_.y);
        reach = std::min(reach, (ends[1 - falls_[2]]->z - origin_.z) * far_pace_.z);
        return near <= std::min(reach, std::numeric_limits<double>::max());
    }

    /// 1 if the ray meets the high side of a split on this axis first, and otherwise 0.
    [[nodiscard]] std::uint32_t falls(std::size_t axis) const { return falls_[axis]; }

private:
    static constexpr double widening = 1 + 4 * std::numeric_limits<double>::epsilon();

    Vec3 origin_;
    Vec3 pace_;
    Vec3 far_pace_;
    std::array<std::uint32_t, 3> falls_{pace_.x < 0 ? 1U : 0U, pace_.y < 0 ? 1U : 0U, pace_.z < 0 ? 1U : 0U};
};

/// The nodes that a walk has yet to visit, starting with node 0. It holds at most one for each level of the tree.
template <std::size_t Depth>
class Pending {
public:
    Pending() { nodes_[0] = 0; }  // Clearing the whole array would take as long as a short walk.

    [[nodiscard]] bool empty() const { return size_ == 0; }
    std::uint32_t pop() { return nodes_[--size_]; }
    void push(std::uint32_t node) { nodes_[size_++] = node; }

private:
    std::array<std::uint32_t, Depth + 2> nodes_;
    std::size_t size_ = 1;
};

}  // namespace splinecast
