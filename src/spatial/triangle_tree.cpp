// Rays meet triangles as in Woop, Benthin and Wald, "Watertight ray/triangle intersection", 2013.
#include "spatial/triangle_tree.hpp"

#include <optional>

#include "core/job.hpp"

namespace splinecast {
namespace {

using TreeNode = TriangleTree::Node;

constexpr std::size_t triangles_per_leaf = 4;

/// Down to this depth a node is split at the middle of its space. Below it the triangle count is halved instead, so
/// that 32 more levels hold any number.
constexpr std::size_t deepest_by_space = TriangleTree::most_depth - 32;

struct Centred {
    glm::vec3 centre;
    std::uint32_t triangle;
};

/// Builds the subtree at `node` from `count` triangles, starting at `first`. The caller computes the boxes afterward.
void divide(std::span<Centred> all, std::size_t first, std::size_t count, std::size_t node, std::size_t depth,
            std::vector<TreeNode>& nodes) {
    stop_if_cancelled();
    if (count <= triangles_per_leaf) {
        nodes[node] = {.first = static_cast<std::uint32_t>(first), .count = static_cast<std::uint16_t>(count)};
        return;
    }
    const std::span<Centred> own = all.subspan(first, count);
    glm::vec3 least = own.front().centre;
    glm::vec3 most = least;
    for (const Centred& item : own) {
        least = glm::min(least, item.centre);
        most = glm::max(most, item.centre);
    }
    const int axis = longest_axis(most - least);
    const float middle = (least[axis] + most[axis]) / 2;
    std::size_t low =
        count - std::ranges::partition(own, [=](const Centred& item) { return item.centre[axis] < middle; }).size();
    if (low == 0 || low == count || depth >= deepest_by_space) {
        low = count / 2;
    }
    const std::size_t child = nodes.size();
    nodes[node] = {
        .first = static_cast<std::uint32_t>(child), .axis = static_cast<std::uint8_t>(axis), .is_leaf = false};
    nodes.resize(child + 2);
    divide(all, first, low, child, depth + 1, nodes);
    divide(all, first + low, count - low, child + 1, depth + 1, nodes);
}

/// Space sheared so that the ray runs along z from the origin. Two triangles then compute the same bits for the edge
/// between them.
class RaySpace {
public:
    explicit RaySpace(const Ray& ray) : origin_(ray.origin) {
        const int along = longest_axis(glm::abs(ray.direction));
        for (int i = 0; i < 2; ++i) {
            const int across = (along + 1 + i) % 3;
            axes_.at(static_cast<std::size_t>(i))[across] = 1;
            axes_.at(static_cast<std::size_t>(i))[along] = -ray.direction[across] / ray.direction[along];
        }
        axes_[2][along] = 1 / ray.direction[along];
    }

    [[nodiscard]] std::optional<TriangleTree::Hit> hit(const Triangle& corners, double reach) const {
        const Vec3 a = sheared(corners[0]);
        const Vec3 b = sheared(corners[1]);
        const Vec3 c = sheared(corners[2]);
        const Vec3 areas(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
        if (std::min({areas.x, areas.y, areas.z}) < 0 && std::max({areas.x, areas.y, areas.z}) > 0) {
            return std::nullopt;
        }
        const Vec3 weights = areas / (areas.x + areas.y + areas.z);
        const double distance = glm::dot(weights, Vec3(a.z, b.z, c.z));  // NaN for a triangle that is seen edge on.
        return distance >= 0 && distance <= reach ? std::optional(TriangleTree::Hit{distance, 0, weights})
                                                  : std::nullopt;
    }

private:
    [[nodiscard]] Vec3 sheared(const Vec3& point) const {
        const Vec3 arm = point - origin_;
        return {glm::dot(arm, axes_[0]), glm::dot(arm, axes_[1]), glm::dot(arm, axes_[2])};
    }

    Vec3 origin_;
    std::array<Vec3, 3> axes_{};
};

}  // namespace

TriangleTree::TriangleTree(std::vector<glm::vec3> positions, std::vector<std::uint32_t> indices)
    : positions_(std::move(positions)), indices_(std::move(indices)), nodes_(1) {
    std::vector<Centred> items(size());
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        const auto [a, b, c] = corners(i);
        items[i] = {(glm::min(a, glm::min(b, c)) + glm::max(a, glm::max(b, c))) / 2.0, i};
    }
    divide(items, 0, items.size(), 0, 0, nodes_);
    nodes_.shrink_to_fit();
    std::vector<std::uint32_t> ordered;
    ordered.reserve(indices_.size());
    for (const Centred& item : items) {
        std::ranges::copy(vertices(item.triangle), std::back_inserter(ordered));
    }
    indices_ = std::move(ordered);
    // Computes the boxes in reverse order, since a child comes after its parent.
    std::ranges::for_each(nodes_.rbegin(), nodes_.rend(), [&](Node& node) {
        Box box;
        for (std::uint32_t i = node.first; i < node.first + (node.is_leaf ? node.count : 2); ++i) {
            if (node.is_leaf) {
                std::ranges::for_each(corners(i), [&](const Vec3& corner) { box.add(corner); });
            } else {
                box.add(Box{nodes_[i].min, nodes_[i].max});
            }
        }
        node.min = box.min;
        node.max = box.max;
    });
}

double TriangleTree::cast(const Ray& ray, const std::function<double(const Hit&, double)>& visit) const {
    const RayTest test(ray);
    if (!test.meets(nodes_.front(), ray.reach)) {
        return ray.reach;
    }
    const RaySpace space(ray);
    double reach = ray.reach;
    for (Pending<most_depth> pending; !pending.empty() && reach >= 0;) {
        const Node& node = nodes_[pending.pop()];
        if (!test.meets(node, reach)) {
            continue;
        }
        if (!node.is_leaf) {
            pending.push(node.first + 1 - test.falls(node.axis));
            pending.push(node.first + test.falls(node.axis));
        }
        for (std::uint32_t triangle = node.first; triangle < node.first + node.count; ++triangle) {
            if (std::optional<Hit> hit = space.hit(corners(triangle), reach)) {
                hit->triangle = triangle;
                reach = std::min(reach, visit(*hit, reach));
            }
        }
    }
    return reach;
}

void TriangleTree::query(const Box& box, const std::function<void(std::uint32_t)>& visit) const {
    for (Pending<most_depth> pending; !pending.empty();) {
        const Node& node = nodes_[pending.pop()];
        if (!touches(node, box)) {
            continue;
        }
        if (!node.is_leaf) {
            pending.push(node.first + 1);
            pending.push(node.first);
        }
        for (std::uint32_t triangle = node.first; triangle < node.first + node.count; ++triangle) {
            visit(triangle);
        }
    }
}

}  // namespace splinecast
