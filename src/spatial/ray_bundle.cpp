// Rays meet triangles as in triangle_tree.cpp, by the same watertight test.
#include "spatial/ray_bundle.hpp"

#include <bit>

#include "spatial/box_nodes.hpp"

namespace splinecast {
namespace {

using Floats = float __attribute__((vector_size(bundle_size * sizeof(float))));
using Truths = decltype(Floats{} < Floats{});
using Vectors = std::array<Floats, 3>;

Floats lesser(Floats a, Floats b) {
    return a < b ? a : b;
}

Floats greater(Floats a, Floats b) {
    return a > b ? a : b;
}

bool any_of(Truths truths) {
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(truths);
    return (low | high) != 0;
}

/// The rays in one space. Points are taken relative to a place near their origins, which keeps the precision far from
/// zero.
class BundleSpace {
public:
    BundleSpace(const RayBundle& rays, std::size_t leader)
        : base_(std::bit_cast<std::array<float, 3>>(glm::vec3(rays[leader].origin))) {
        constexpr float least_direction = 1e-20F;  // Zero would give NaN on a box's face.
        for (int axis = 0; axis < 3; ++axis) {
            const auto own = static_cast<std::size_t>(axis);
            Floats direction{};
            for (std::size_t lane = 0; lane < bundle_size; ++lane) {
                origins_[own][lane] = static_cast<float>(rays[lane].origin[axis] - base_[own]);
                direction[lane] = static_cast<float>(rays[lane].direction[axis]);
            }
            directions_[own] = direction == 0 ? direction + least_direction : direction;
            paces_[own] = 1 / directions_[own];
            falls_[own] = direction[leader] < 0 ? 1 : 0;
        }
        along_ = longest_axis(glm::abs(rays[leader].direction));
    }

    [[nodiscard]] std::uint32_t falls(std::size_t axis) const { return falls_[axis]; }

    template <typename Corners>
    [[nodiscard]] bool meets(const Corners& box, Floats reach) const {
        constexpr float widening = 1 + 16 * std::numeric_limits<float>::epsilon();
        Floats near{};
        for (int axis = 0; axis < 3; ++axis) {
            const Floats low = arm(box.min, axis) * paces_[static_cast<std::size_t>(axis)];
            const Floats high = arm(box.max, axis) * paces_[static_cast<std::size_t>(axis)];
            near = greater(near, lesser(low, high));
            reach = lesser(reach, greater(low, high));
        }
        return any_of(near <= reach * widening);
    }

    struct Crossing {
        Truths is_hit{};
        Floats distance{};
        Vectors weights{};
    };

    [[nodiscard]] Crossing cross(const std::array<glm::vec3, 3>& corners, Floats reach) const {
        const auto [a, b, c] = std::array{sheared(corners[0]), sheared(corners[1]), sheared(corners[2])};
        const Vectors areas{b[0] * c[1] - b[1] * c[0], c[0] * a[1] - c[1] * a[0], a[0] * b[1] - a[1] * b[0]};
        const Truths is_inside =
            (lesser(areas[0], lesser(areas[1], areas[2])) >= 0) | (greater(areas[0], greater(areas[1], areas[2])) <= 0);
        if (!any_of(is_inside)) {
            return {};
        }
        const Floats inverse = 1 / (areas[0] + areas[1] + areas[2]);
        const Vectors weights{areas[0] * inverse, areas[1] * inverse, areas[2] * inverse};
        const Floats distance = weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2];
        return {is_inside & (distance >= 0) & (distance <= reach), distance, weights};
    }

private:
    template <typename Point>
    [[nodiscard]] Floats arm(const Point& point, int axis) const {
        // glm indexes its vectors by a switch, which is slow for an axis that the compiler cannot know.
        const auto own = static_cast<std::size_t>(axis);
        const auto components = std::bit_cast<std::array<typename Point::value_type, 3>>(point);
        return static_cast<float>(components[own] - base_[own]) - origins_[own];
    }

    [[nodiscard]] Vectors sheared(const glm::vec3& point) const {
        const int first = along_ == 2 ? 0 : along_ + 1;
        const int second = 3 - along_ - first;
        const Floats distance = arm(point, along_) * paces_[static_cast<std::size_t>(along_)];
        return {arm(point, first) - directions_[static_cast<std::size_t>(first)] * distance,
                arm(point, second) - directions_[static_cast<std::size_t>(second)] * distance, distance};
    }

    std::array<float, 3> base_;
    Vectors origins_{};
    Vectors directions_{};
    Vectors paces_{};
    std::array<std::uint32_t, 3> falls_{};
    int along_ = 0;
};

class BundleCaster {
public:
    BundleCaster(const World& world, const RayBundle& rays, Wanted wanted, const BundleFilter& counts)
        : world_(world), rays_(rays), wanted_(wanted), counts_(counts) {
        for (std::size_t lane = 0; lane < bundle_size; ++lane) {
            reach_[lane] =
                static_cast<float>(std::min<double>(rays[lane].reach, std::numeric_limits<float>::max() / 2));
            leader_ = rays[lane].reach >= 0 ? lane : leader_;
        }
    }

    void cast(BundleHits& hits) {
        const BoxNodes& nodes = world_.tree().nodes();
        const BundleSpace space(rays_, leader_);
        for (Pending<BoxNodes::most_depth> pending; !pending.empty();) {
            const BoxNode& node = nodes[pending.pop()];
            if (!space.meets(node.box, reach_)) {
                continue;
            }
            if (!node.is_leaf()) {
                pending.push(node.children[1 - space.falls(node.axis)]);
                pending.push(node.children[space.falls(node.axis)]);
                continue;
            }
            for (const BoxTree::Item& item : nodes.items_of(node)) {
                if (space.meets(item.bounds, reach_)) {
                    enter(item.id, space, hits);
                }
            }
        }
    }

private:
    void enter(std::size_t number, const BundleSpace& world_space, BundleHits& hits) {
        const World::Placement& placement = world_.placements()[number];
        std::optional<BundleSpace> own_space;
        if (placement.matrix != glm::dmat4x3(1)) {
            RayBundle own;
            std::ranges::transform(rays_, own.begin(), [&](const Ray& ray) { return world_.in_shape(number, ray); });
            own_space.emplace(own, leader_);
        }
        const World::Shape& shape = world_.shapes()[placement.shape];
        for (std::size_t tree = 0; tree < shape.size(); ++tree) {
            walk(shape[tree], own_space ? *own_space : world_space, {{}, &placement, tree}, hits);
        }
    }

    void walk(const TriangleTree& tree, const BundleSpace& space, World::Hit hit, BundleHits& hits) {
        for (Pending<TriangleTree::most_depth> pending; !pending.empty();) {
            const TriangleTree::Node& node = tree.nodes()[pending.pop()];
            if (!space.meets(node, reach_)) {
                continue;
            }
            if (!node.is_leaf) {
                pending.push(node.first + 1 - space.falls(node.axis));
                pending.push(node.first + space.falls(node.axis));
            }
            for (hit.triangle = node.first; hit.triangle < node.first + node.count; ++hit.triangle) {
                const auto own = tree.vertices(hit.triangle);
                const std::vector<glm::vec3>& positions = tree.positions();
                if (const auto crossing =
                        space.cross({positions[own[0]], positions[own[1]], positions[own[2]]}, reach_);
                    any_of(crossing.is_hit)) {
                    record(crossing, hit, hits);
                }
            }
        }
    }

    void record(const BundleSpace::Crossing& crossing, World::Hit hit, BundleHits& hits) {
        for (std::size_t lane = 0; lane < bundle_size; ++lane) {
            hit.distance = crossing.distance[lane];
            hit.weights = {crossing.weights[0][lane], crossing.weights[1][lane], crossing.weights[2][lane]};
            if (crossing.is_hit[lane] != 0 && counts_(hit, lane)) {
                hits[lane] = hit;
                reach_[lane] = wanted_ == Wanted::any_hit ? -1 : crossing.distance[lane];
            }
        }
    }

    const World& world_;
    const RayBundle& rays_;
    Wanted wanted_;
    const BundleFilter& counts_;
    Floats reach_{};
    std::size_t leader_ = 0;  // A ray that is cast.
};

}  // namespace

BundleHits cast_bundle(const World& world, const RayBundle& rays, Wanted wanted, const BundleFilter& counts) {
    BundleHits hits;
    BundleCaster(world, rays, wanted, counts).cast(hits);
    return hits;
}

}  // namespace splinecast
