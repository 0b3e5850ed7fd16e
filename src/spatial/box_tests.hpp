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
    explicit RayTest(const Ray& ray) : origin_(ray.origin), pace_(1.0 / ray.direction) {}

    template <typename Corners>
    [[nodiscard]] bool meets(const Corners& box, double reach) const {
        double near = 0;
        narrow(box.min.x, box.max.x, origin_.x, pace_.x, near, reach);
        narrow(box.min.y, box.max.y, origin_.y, pace_.y, near, reach);
        narrow(box.min.z, box.max.z, origin_.z, pace_.z, near, reach);
        return near <= reach && near < infinity;
    }

private:
    /// A ray that lies in a face gives NaN, which this passes over.
    static void narrow(double low, double high, double origin, double pace, double& near, double& far) {
        constexpr double widening = 1 + 4 * std::numeric_limits<double>::epsilon();
        near = std::max(near, ((pace > 0 ? low : high) - origin) * pace);
        far = std::min(far, ((pace > 0 ? high : low) - origin) * pace * widening);
    }

    Vec3 origin_;
    Vec3 pace_;
};

/// The nodes that a walk has yet to visit, starting with node 0. It holds at most one for each level of the tree.
template <std::size_t Depth>
class Pending {
public:
    [[nodiscard]] bool empty() const { return size_ == 0; }
    std::uint32_t pop() { return nodes_[--size_]; }
    void push(std::uint32_t node) { nodes_[size_++] = node; }

private:
    std::array<std::uint32_t, Depth + 2> nodes_{};
    std::size_t size_ = 1;
};

}  // namespace splinecast
