#include "spatial/world.hpp"

#include <glm/matrix.hpp>

#include "core/job.hpp"

namespace splinecast {
namespace {

/// The bounds of a box after an affine transform, widened to cover rounding error.
Box box_of_image(const glm::dmat3& linear, const Vec3& shift, const Box& box) {
    constexpr double rounding = 1e-14;
    const Vec3 centre = linear * box.centre() + shift;
    Vec3 half(0);
    for (int axis = 0; axis < 3; ++axis) {
        half += glm::abs(linear[axis]) * (box.size()[axis] / 2);
    }
    half += rounding * (glm::length(centre) + glm::length(half));
    return {centre - half, centre + half};
}

Triangle placed(const World::Placement& placement, Triangle corners) {
    for (Vec3& corner : corners) {
        corner = placement.matrix * glm::dvec4(corner, 1);
    }
    return corners;
}

}  // namespace

World::World(std::vector<Shape> shapes, std::vector<Placement> placements)
    : shapes_(std::move(shapes)), placements_(std::move(placements)) {
    std::vector<BoxTree::Item> items;
    inverses_.reserve(placements_.size());
    for (const auto& [shape, matrix] : placements_) {
        stop_if_cancelled();
        Box own;
        for (const TriangleTree& tree : shapes_[shape]) {
            own.add(tree.bounds());
        }
        if (own.min.x <= own.max.x && glm::determinant(glm::dmat3(matrix)) != 0) {
            const Box box = box_of_image(glm::dmat3(matrix), matrix[3], own);
            items.push_back({inverses_.size(), {box.min, box.max}});
            bounds_.add(box);
        }
        inverses_.push_back(glm::inverse(glm::dmat3(matrix)));
    }
    tree_ = BoxTree(std::move(items));
}

std::optional<World::Hit> World::cast(const Ray& ray, const Filter& counts, bool any_will_do) const {
    // The visitors hold just one reference, so that making them allocates no memory.
    struct {
        const Ray& ray;
        const Filter& counts;
        bool any_will_do;
        Hit next;
        std::optional<Hit> found;
    } search{ray, counts, any_will_do};
    const std::function<double(const TriangleTree::Hit&, double)> visit = [&search](const auto& hit, double reach) {
        static_cast<TriangleTree::Hit&>(search.next) = hit;
        if (search.counts && !search.counts(search.next)) {
            return reach;
        }
        search.found = search.next;
        return search.any_will_do ? -1 : hit.distance;
    };
    const auto enter = [&](const BoxTree::Item& item, double reach) {
        const Placement& placement = placements_[item.id];
        Ray own = in_shape(item.id, {ray.origin, ray.direction, reach});
        search.next.placement = &placement;
        for (search.next.tree = 0; search.next.tree < shapes_[placement.shape].size(); ++search.next.tree) {
            own.reach = shapes_[placement.shape][search.next.tree].cast(own, visit);
        }
        return own.reach;
    };
    tree_.cast(ray, std::cref(enter));
    return search.found;
}

std::optional<World::Hit> World::nearest(const Ray& ray, const Filter& counts) const {
    return cast(ray, counts, false);
}

bool World::blocks(const Ray& ray, const Filter& counts) const {
    return cast(ray, counts, true).has_value();
}

void World::query(const Box& box, const std::function<void(const Triangle&, std::size_t)>& visit) const {
    tree_.query({box.min, box.max}, [&](const BoxTree::Item& item) {
        const Placement& placement = placements_[item.id];
        const Box own =
            box_of_image(inverses_[item.id], Vec3(0), {box.min - placement.matrix[3], box.max - placement.matrix[3]});
        for (const TriangleTree& tree : shapes_[placement.shape]) {
            tree.query(own, [&](std::uint32_t triangle) {
                visit(placed(placement, tree.corners(triangle)), placement.shape);
            });
        }
    });
}

Triangle World::corners(const Hit& hit) const {
    return placed(*hit.placement, shapes_[hit.placement->shape][hit.tree].corners(hit.triangle));
}

Vec3 World::normal_in_world(const Hit& hit, const Vec3& normal) const {
    return normal * inverses_[static_cast<std::size_t>(hit.placement - placements_.data())];
}

World world_of(World::Shape shape, const Vec3& origin) {
    std::vector<World::Shape> shapes;
    shapes.push_back(std::move(shape));
    return {std::move(shapes), {{0, {x_axis, y_axis, z_axis, origin}}}};
}

}  // namespace splinecast
