#include "terrain/ground.hpp"

#include "core/distinct.hpp"

namespace splinecast {
namespace {

class HeightmapGround final : public Ground {
public:
    HeightmapGround(Heightmap map, const Box& box, std::string file)
        : Ground(std::move(file)),
          map_(std::move(map)),
          box_(box),
          cells_(glm::max(Vec2(map_.columns, map_.rows) - 1.0, 1.0)),
          cells_per_metre_(cells_ / in_plan(box.size())) {}

    [[nodiscard]] Box bounds() const override { return box_; }

    [[nodiscard]] std::optional<Spot> at(const Vec2& place) const override {
        constexpr double rounding = 1e-6;  // A fraction of the terrain's size, since vertices are floats.
        const Vec2 given = (place - in_plan(box_.min)) * cells_per_metre_;
        const Vec2 on_map = glm::clamp(given, Vec2(0), cells_);
        if (!(glm::length((given - on_map) / cells_) <= rounding)) {
            return std::nullopt;
        }
        const Vec2 cell = glm::min(glm::floor(on_map), cells_ - 1.0);
        const Vec2 share = on_map - cell;
        const Vec2 first(rise_at(cell), rise_at(cell + Vec2(1, 0)));
        const Vec2 second(rise_at(cell + Vec2(0, 1)), rise_at(cell + Vec2(1)));
        const Vec2 row = glm::mix(first, second, share.y);
        return Spot{box_.min.y + glm::mix(row.x, row.y, share.x),
                    Vec2(row.y - row.x, glm::mix(second.x - first.x, second.y - first.y, share.x)) * cells_per_metre_};
    }

private:
    [[nodiscard]] double rise_at(const Vec2& pixel) const {
        const std::size_t column = std::min(static_cast<std::size_t>(pixel.x), map_.columns - 1);
        const std::size_t row = std::min(static_cast<std::size_t>(pixel.y), map_.rows - 1);
        return map_.levels.get()[row * map_.columns + column] * box_.size().y / UINT16_MAX;
    }

    void append_creases(const Vec2& from, const Vec2& way, double first, double last,
                        std::vector<double>& shares) const override {
        const Vec2 start = (from - in_plan(box_.min)) * cells_per_metre_;
        const Vec2 pace = way * cells_per_metre_;
        for (int axis = 0; axis < 2; ++axis) {
            const auto [low, high] = std::minmax({start[axis] + pace[axis] * first, start[axis] + pace[axis] * last});
            for (auto line = static_cast<std::int64_t>(std::floor(low)) + 1; static_cast<double>(line) < high; ++line) {
                shares.push_back((static_cast<double>(line) - start[axis]) / pace[axis]);
            }
        }
    }

    Heightmap map_;
    Box box_;
    Vec2 cells_;
    Vec2 cells_per_metre_;
};

class MeshGround final : public Ground {
public:
    MeshGround(World world, std::string file) : Ground(std::move(file)), world_(std::move(world)) {
        constexpr double triangles_per_stride = 4;
        double triangles = 0;
        for (const World::Placement& placement : world_.placements()) {
            for (const TriangleTree& tree : world_.shapes()[placement.shape]) {
                triangles += static_cast<double>(tree.size());
            }
        }
        stride_ = triangles_per_stride * glm::length(bounds().size()) / std::sqrt(triangles);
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

private:
    /// A long segment is searched in short parts, since its own bounding box would hold much of the terrain.
    void append_creases(const Vec2& from, const Vec2& way, double first, double last,
                        std::vector<double>& shares) const override {
        if (const double middle = (first + last) / 2;
            glm::length(way) * (last - first) > stride_ && middle > first && middle < last) {
            append_creases(from, way, first, middle, shares);
            append_creases(from, way, middle, last, shares);
            return;
        }
        Box box;
        box.add(Vec3(from.x + way.x * first, bounds().min.y, from.y + way.y * first));
        box.add(Vec3(from.x + way.x * last, bounds().max.y, from.y + way.y * last));
        const Vec2 aside(-way.y, way.x);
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

    World world_;
    double stride_ = 0;
};

}  // namespace

std::vector<double> Ground::creases(const Vec2& from, const Vec2& to) const {
    const Vec2 way = to - from;
    const Vec2 low = in_plan(bounds().min) - from;
    const Vec2 high = in_plan(bounds().max) - from;
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < 2; ++axis) {
        if (way[axis] != 0) {
            first = std::max(first, std::min(low[axis] / way[axis], high[axis] / way[axis]));
            last = std::min(last, std::max(low[axis] / way[axis], high[axis] / way[axis]));
        }
    }
    std::vector<double> shares;
    if (first < last) {
        shares = {first, last};
        append_creases(from, way, first, last, shares);
    }
    std::erase_if(shares, [](double share) { return !(share > 0 && share < 1); });
    sort_distinct(shares);
    return shares;
}

std::shared_ptr<const Ground> heightmap_ground(Heightmap map, const Box& box, std::string file) {
    return std::make_shared<const HeightmapGround>(std::move(map), box, std::move(file));
}

std::shared_ptr<const Ground> mesh_ground(World world, std::string file) {
    return std::make_shared<const MeshGround>(std::move(world), std::move(file));
}

}  // namespace splinecast
