#include "terrain/meshing/patch_mesh.hpp"

#include <queue>
#include <unordered_map>

#include "core/distinct.hpp"
#include "core/job.hpp"
#include "terrain/meshing/vertex_strips.hpp"

namespace splinecast {
namespace {

// Fractions of the tolerance. What is left over is for the misses that sampling does not quite find. A border cannot
// be refined later, so it leaves room for the triangles beside it.
constexpr double inner_share = 0.92;
constexpr double border_share = 0.6;

/// Appends the vertices that a stretch of border needs between two that it has.
void divide_border(const LatticePoint& from, const LatticePoint& to, const GroundGauge& gauge,
                   std::vector<LatticePoint>& points) {
    const double allowed = border_share * gauge.tolerance();
    const Miss miss = gauge.along(gauge.vertex_at(from), gauge.vertex_at(to), allowed);
    if (miss.size <= allowed) {
        return;
    }
    if (const LatticePoint point = glm::clamp(gauge.lattice().point_at(miss.place), from, to);
        point != from && point != to) {
        divide_border(from, point, gauge, points);
        points.push_back(point);
        divide_border(point, to, gauge, points);
    }
}

std::vector<LatticePoint> border_of(const GroundPatch& patch, const GroundGauge& gauge) {
    std::vector<LatticePoint> points;
    for (int axis = 0; axis < 2; ++axis) {
        for (LatticePoint from : {patch.low, patch.high}) {
            std::vector<int> stops{patch.high[axis]};
            for (const LatticePoint& point : patch.border_points) {
                if (point[1 - axis] == from[1 - axis] && point[axis] > patch.low[axis]) {
                    stops.push_back(point[axis]);
                }
            }
            sort_distinct(stops);
            from[axis] = patch.low[axis];
            for (LatticePoint to = from; const int stop : stops) {
                to[axis] = stop;
                divide_border(from, to, gauge, points);
                points.push_back(from = to);
            }
        }
    }
    return points;
}

/// Adds the points from coarse to fine, since adding those of a line in their order takes quadratic time.
std::vector<Triangulation::Vertex> add_points(const std::vector<LatticePoint>& points, Triangulation& triangulation) {
    constexpr std::size_t coarsest = 4096;
    constexpr std::size_t ratio = 8;
    std::vector<Triangulation::Vertex> vertices(points.size());
    for (std::size_t stride = coarsest; stride > 0; stride /= ratio) {
        for (std::size_t i = 0; i < points.size(); i += stride) {
            if (stride == coarsest || i % (stride * ratio) != 0) {
                vertices[i] = triangulation.add(points[i]);
            }
        }
    }
    return vertices;
}

class PatchMesher {
public:
    PatchMesher(const GroundPatch& patch, const GroundGauge& gauge, const std::function<void()>& on_vertex)
        : gauge_(gauge),
          on_vertex_(on_vertex),
          region_{gauge.lattice().place_of(patch.low), gauge.lattice().place_of(patch.high)},
          allowed_(inner_share * gauge.tolerance()),
          triangulation_(patch.low, patch.high),
          strips_(gauge.ground(), region_.grown(-gauge.hair())),
          mesh_{patch.low, patch.high, patch.chunk} {
        add_points(border_of(patch, gauge), triangulation_);
        std::vector<LatticePoint> ends;
        for (const std::array<LatticePoint, 2>& line : patch.breaklines) {
            ends.insert(ends.end(), line.begin(), line.end());
        }
        const std::vector<Triangulation::Vertex> vertices = add_points(ends, triangulation_);
        for (std::size_t i = 0; i < vertices.size(); i += 2) {
            stop_if_cancelled();
            triangulation_.force_edge(vertices[i], vertices[i + 1]);
        }
        measure_new_vertices();
    }

    /// The ground's own vertices are quick to test, so they shape the mesh first. Its edges are tested after that.
    [[nodiscard]] PatchMesh mesh() && {
        refine(Tests::vertices);
        refine(Tests::all);
        mesh_.points = triangulation_.points();
        for (std::size_t triangle = 0; triangle < triangulation_.triangle_count(); ++triangle) {
            if (is_on_ground(corners_of(triangle))) {
                mesh_.triangles.push_back(triangulation_.corners(triangle));
            }
        }
        std::ranges::transform(vertices_, std::back_inserter(mesh_.heights), &Vec3::y);
        if (gauge_.ground().works().touches(region_)) {
            uncover_beds();
        }
        return std::move(mesh_);
    }

private:
    enum class Tests { vertices, surface, all };

    struct Candidate {
        Miss miss;
        std::size_t triangle = 0;
        Triangulation::Corners corners{};

        bool operator<(const Candidate& other) const { return miss.size < other.miss.size; }
    };

    void measure_new_vertices() {
        for (const LatticePoint& point : std::span(triangulation_.points()).subspan(vertices_.size())) {
            vertices_.push_back(gauge_.vertex_at(point));
        }
    }

    [[nodiscard]] Triangle corners_of(std::size_t triangle) const {
        const auto [a, b, c] = triangulation_.corners(triangle);
        return {vertices_[a], vertices_[b], vertices_[c]};
    }

    [[nodiscard]] bool is_on_ground(const Triangle& corners) const {
        const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3.0;
        return !std::isnan(middle.y) &&
               (gauge_.is_sliver(corners) || !std::isnan(gauge_.ground().original().height(in_plan(middle))));
    }

    [[nodiscard]] Miss edge_miss(Triangulation::Vertex from, Triangulation::Vertex to) {
        constexpr unsigned vertex_bits = 32;
        const auto [first, second] = std::minmax(from, to);
        const auto [known, is_new] = edge_misses_.try_emplace(std::uint64_t{first} << vertex_bits | second);
        return known->second = is_new ? gauge_.along(vertices_[first], vertices_[second], allowed_) : known->second;
    }

    /// The old ground misses a triangle most at its own vertices, or along the triangle's edges. Banks may meet in a
    /// peak or a pit anywhere, so near a road a line through the middle is tried too.
    [[nodiscard]] Miss surface_miss(std::size_t triangle, const Triangle& corners) {
        const auto [a, b, c] = triangulation_.corners(triangle);
        Miss miss = edge_miss(a, b);
        miss.keep_worse(edge_miss(b, c));
        miss.keep_worse(edge_miss(c, a));
        if (miss.size > allowed_ || !gauge_.ground().works().touches(plan_bounds(corners))) {
            return miss;
        }
        const auto side = [&](std::size_t apex) {
            return glm::length(in_plan(corners.at((apex + 1) % 3) - corners.at((apex + 2) % 3)));
        };
        const std::size_t apex = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, side);
        miss =
            gauge_.along(corners.at(apex), (corners[0] + corners[1] + corners[2] - corners.at(apex)) / 2.0, allowed_);
        if (const Miss cover = miss.size > allowed_ ? Miss{} : gauge_.cover(corners); cover.size > 0) {
            return {allowed_ + cover.size, cover.place};
        }
        return miss;
    }

    void examine(std::size_t triangle, Tests tests) {
        const Triangle corners = corners_of(triangle);
        if (gauge_.is_sliver(corners) || !is_on_ground(corners)) {
            return;
        }
        Miss miss = tests == Tests::surface ? Miss{} : strips_.worst_in(corners, allowed_);
        if (miss.size <= allowed_ && tests != Tests::vertices) {
            miss = surface_miss(triangle, corners);
        }
        if (miss.size > allowed_) {
            queue_.push({miss, triangle, triangulation_.corners(triangle)});
        }
    }

    [[nodiscard]] bool add_vertex(const Candidate& candidate) {
        const auto is_too_near = [&](Triangulation::Vertex corner) {
            return glm::distance(in_plan(vertices_[corner]), candidate.miss.place) < gauge_.hair();
        };
        return triangulation_.corners(candidate.triangle) == candidate.corners &&
               std::ranges::none_of(candidate.corners, is_too_near) &&
               triangulation_.add_in(candidate.triangle, gauge_.lattice().point_at(candidate.miss.place));
    }

    void refine(Tests tests) {
        for (std::size_t triangle = 0; triangle < triangulation_.triangle_count(); ++triangle) {
            stop_if_cancelled();
            examine(triangle, tests == Tests::all ? Tests::surface : tests);
        }
        std::vector<std::size_t> fan;
        while (!queue_.empty()) {
            stop_if_cancelled();
            const Candidate worst = queue_.top();
            queue_.pop();
            if (add_vertex(worst)) {
                measure_new_vertices();
                on_vertex_();
                triangulation_.gather_fan(static_cast<Triangulation::Vertex>(vertices_.size() - 1), fan);
                std::ranges::for_each(fan, [&](std::size_t triangle) { examine(triangle, tests); });
            }
        }
    }

    /// Refining cannot mend a sliver or a border. Lowering always can, and never makes another triangle cover more.
    void uncover_beds() {
        for (const Triangulation::Corners& triangle : mesh_.triangles) {
            const auto corner = [&](std::size_t i) {
                return at_height(in_plan(vertices_[triangle.at(i)]), mesh_.heights[triangle.at(i)]);
            };
            Triangle corners{corner(0), corner(1), corner(2)};
            gauge_.uncover(corners);
            for (std::size_t i = 0; i < 3; ++i) {
                mesh_.heights[triangle.at(i)] = corners.at(i).y;
            }
        }
    }

    const GroundGauge& gauge_;
    const std::function<void()>& on_vertex_;
    Rectangle region_;
    double allowed_;
    Triangulation triangulation_;
    VertexStrips strips_;
    std::vector<Vec3> vertices_;
    std::unordered_map<std::uint64_t, Miss> edge_misses_;
    std::priority_queue<Candidate> queue_;
    PatchMesh mesh_;
};

}  // namespace

PatchMesh mesh_patch(const GroundPatch& patch, const GroundGauge& gauge, const std::function<void()>& on_vertex) {
    return PatchMesher(patch, gauge, on_vertex).mesh();
}

}  // namespace splinecast
