#include "terrain/mesh_ground.hpp"

#include "core/distinct.hpp"

namespace splinecast {
namespace {

class MeshGround final : public Ground {
public:
    MeshGround(World world, std::string file) : Ground(std::move(file)), world_(std::move(world)) {
        double triangles = 0;
        for (const World::Placement& placement : world_.placements()) {
            for (const TriangleTree& tree : world_.shapes()[placement.shape]) {
                triangles += static_cast<double>(tree.size());
            }
        }
        spacing_ = glm::length(bounds().size()) / std::sqrt(triangles);
    }

    [[nodiscard]] Box bounds() const override { return world_.bounds(); }

    /// A terrain's floats may leave its rim, or a seam between two of its parts, a hair from where it was meant to be.
    [[nodiscard]] std::optional<Spot> at(const Vec2& place) const override {
        constexpr double rounding = 3e-7;
        const double hair = rounding * glm::length(bounds().size());
        for (const Vec2 aside : {Vec2(0), Vec2(hair), Vec2(-hair), Vec2(hair, -hair), Vec2(-hair, hair)}) {
            const Vec3 above(place.x + aside.x, bounds().max.y + 1, place.y + aside.y);
            if (const std::optional<World::Hit> hit = world_.nearest({above, -y_axis, infinity})) {
                const Triangle corners = world_.corners(*hit);
                const Vec3 normal = face_normal(corners);
                return Spot{glm::dot(hit->weights, Vec3(corners[0].y, corners[1].y, corners[2].y)),
                            normal.y == 0 ? Vec2(0) : in_plan(normal) / -normal.y};
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] double spacing() const override { return spacing_; }

    [[nodiscard]] std::vector<Vec3> vertices_in(const Rectangle& region) const override {
        std::vector<std::pair<double, double>> places;
        world_.query({at_height(region.min, bounds().min.y), at_height(region.max, bounds().max.y)},
                     [&](const Triangle& corners, std::size_t /*shape*/) {
                         for (const Vec3& corner : corners) {
                             places.emplace_back(corner.x, corner.z);
                         }
                     });
        sort_distinct(places);
        std::vector<Vec3> vertices;
        vertices.reserve(places.size());
        for (const auto& [x, z] : places) {
            vertices.emplace_back(x, height({x, z}), z);
        }
        return vertices;
    }

protected:
    /// A long segment is searched in short parts, since its own bounding box would hold much of the terrain.
    void append_creases(const Vec2& from, const Vec2& way, double first, double last,
                        std::vector<double>& shares) const override {
        constexpr double triangles_per_part = 4;
        if (const double middle = (first + last) / 2;
            glm::length(way) * (last - first) > triangles_per_part * spacing_ && middle > first && middle < last) {
            append_creases(from, way, first, middle, shares);
            append_creases(from, way, middle, last, shares);
            return;
        }
        Box box;
        box.add(Vec3(from.x + way.x * first, bounds().min.y, from.y + way.y * first));
        box.add(Vec3(from.x + way.x * last, bounds().max.y, from.y + way.y * last));
        const Vec2 aside = quarter_turned(way);
        world_.query(box, [&](const Triangle& corners, std::size_t /*shape*/) {
            for (std::size_t i = 0; i < corners.size(); ++i) {
                const Vec2 a = in_plan(corners.at(i)) - from;
                const Vec2 b = in_plan(corners.at((i + 1) % corners.size())) - from;
                const double along_edge = glm::dot(a, aside) / glm::dot(a - b, aside);
                const double share = glm::dot(a + (b - a) * along_edge, way) / glm::dot(way, way);
                if (along_edge >= 0 && along_edge <= 1 && share >= first && share <= last) {
                    shares.push_back(share);
                }
            }
        });
    }

private:
    World world_;
    double spacing_ = 0;
};

}  // namespace

std::shared_ptr<const Ground> mesh_ground(World world, std::string file) {
    return std::make_shared<const MeshGround>(std::move(world), std::move(file));
}

}  // namespace splinecast
