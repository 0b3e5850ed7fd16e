#include "terrain/meshing/vertex_strips.hpp"

namespace splinecast {
namespace {

/// A triangle's edge as a bound on x at each z.
struct EdgeBound {
    Vec2 start;
    double x_per_z;
    int side;  // 1 if it bounds x from above, -1 if from below, and 0 if it is level in z.

    EdgeBound(const Vec3& from, const Vec3& to)
        : start(in_plan(from)),
          x_per_z(to.z == from.z ? 0 : (to.x - from.x) / (to.z - from.z)),
          side((to.z > from.z ? 1 : 0) - (to.z < from.z ? 1 : 0)) {}

    [[nodiscard]] double x_at(double z) const { return start.x + (z - start.y) * x_per_z; }
};

/// The index of the first vertex at or past x. A grid's vertices are evenly spaced, so a guess is seldom wrong.
std::size_t first_from(std::span<const Vec3> strip, double x) {
    if (strip.size() < 2 || x <= strip.front().x || x > strip.back().x) {
        return strip.empty() || x <= strip.front().x ? 0 : strip.size();
    }
    const double share = (x - strip.front().x) / (strip.back().x - strip.front().x);
    const std::size_t guess = std::min(
        strip.size() - 1,
        static_cast<std::size_t>(static_cast<std::int64_t>(share * static_cast<double>(std::ssize(strip) - 1))) + 1);
    return strip[guess - 1].x < x && x <= strip[guess].x
               ? guess
               : static_cast<std::size_t>(std::ranges::lower_bound(strip, x, {}, &Vec3::x) - strip.begin());
}

}  // namespace

VertexStrips::VertexStrips(const Ground& ground, const Rectangle& region)
    : start_(region.min.y),
      spacing_(ground.spacing()),
      strips_(static_cast<std::size_t>(std::max(0.0, region.size().y) / spacing_) + 2) {
    std::vector<Vec3> found = ground.vertices_in(region);
    std::erase_if(found, [&](const Vec3& vertex) {
        return !(vertex.x > region.min.x && vertex.x < region.max.x && vertex.z > region.min.y &&
                 vertex.z < region.max.y) ||
               std::isnan(vertex.y);
    });
    std::vector<std::size_t> ends(strips_.size());
    for (const Vec3& vertex : found) {
        ++ends[strip_at(vertex.z) + 1];
    }
    for (std::size_t i = 1; i < ends.size(); ++i) {
        strips_[i].first = ends[i] += ends[i - 1];
    }
    vertices_.resize(found.size());
    for (const Vec3& vertex : found) {
        const std::size_t own = strip_at(vertex.z);
        vertices_[ends[own]++] = vertex;
        strips_[own].low = std::min(strips_[own].low, vertex.z);
        strips_[own].high = std::max(strips_[own].high, vertex.z);
    }
    for (std::size_t i = 0; i + 1 < strips_.size(); ++i) {
        const auto strip = std::span(vertices_).subspan(strips_[i].first, strips_[i + 1].first - strips_[i].first);
        if (!std::ranges::is_sorted(strip, {}, &Vec3::x)) {
            std::ranges::stable_sort(strip, {}, &Vec3::x);
        }
    }
}

std::size_t VertexStrips::strip_at(double z) const {
    return std::min(strips_.size() - 2,
                    static_cast<std::size_t>(static_cast<std::int64_t>(std::max(0.0, (z - start_) / spacing_))));
}

/// Looks at every `stride`th vertex of every `stride`th strip.
Miss VertexStrips::scan(const Triangle& corners, std::size_t stride, double least) const {
    const Incline plane(corners);
    const Rectangle bounds = plan_bounds(corners);
    const std::array<EdgeBound, 3> edges{
        {{corners[0], corners[1]}, {corners[1], corners[2]}, {corners[2], corners[0]}}};
    const auto is_inside = [&](const Vec3& vertex) {
        return vertex.z >= bounds.min.y && vertex.z <= bounds.max.y &&
               std::ranges::all_of(
                   edges, [&](const EdgeBound& edge) { return (edge.x_at(vertex.z) - vertex.x) * edge.side >= 0; });
    };
    Miss worst{least};
    const std::size_t last = strip_at(bounds.max.y);
    for (std::size_t i = strip_at(bounds.min.y); i <= last; i += stride) {
        const Strip& strip = strips_[i];
        Vec2 range(bounds.min.x, bounds.max.x);
        for (const EdgeBound& edge : edges) {
            const auto [low, high] = std::minmax({edge.x_at(strip.low), edge.x_at(strip.high)});
            range = {edge.side < 0 ? std::max(range.x, low) : range.x,
                     edge.side > 0 ? std::min(range.y, high) : range.y};
        }
        const auto own = std::span(vertices_).subspan(strip.first, strips_[i + 1].first - strip.first);
        for (std::size_t at = first_from(own, range.x); at < own.size() && own[at].x <= range.y; at += stride) {
            if (const double miss = std::abs(own[at].y - plane.at(in_plan(own[at])));
                miss > worst.size && is_inside(own[at])) {
                worst = {miss, in_plan(own[at])};
            }
        }
    }
    return worst;
}

Miss VertexStrips::worst_in(const Triangle& corners, double least) const {
    constexpr double looks_across = 6;
    constexpr double plenty = 1.5;
    const double across = std::sqrt(std::abs(face_normal(corners).y)) / spacing_;
    if (across >= 2 * looks_across) {
        if (const Miss rough = scan(corners, static_cast<std::size_t>(across / looks_across), plenty * least);
            rough.size > plenty * least) {
            return rough;
        }
    }
    return scan(corners, 1, least);
}

}  // namespace splinecast
