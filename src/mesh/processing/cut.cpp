#include "mesh/processing/cut.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/geometry.hpp"
#include "core/job.hpp"
#include "mesh/interpolate.hpp"
#include "mesh/processing/weld.hpp"

namespace splinecast {
namespace {

/// Two planes cut a triangle to a pentagon at most.
constexpr std::size_t most_corners = 5;

class Cutter {
public:
    Cutter(const Geometry& source, const Cutting& cutting)
        : source_(source),
          planes_(cutting.planes),
          keeps_far_faces_(cutting.keeps_far_faces),
          result_{source.positions, source.normals, source.tangents, source.attributes} {}

    Geometry cut() && {
        const std::vector<Index>& indices = source_.indices;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            stop_if_cancelled();
            add_triangle({indices[i], indices[i + 1], indices[i + 2]});
        }
        return std::move(result_);
    }

private:
    /// An edge that rises in z, with a new vertex at each plane that it crosses.
    struct CutEdge {
        Index low;
        Index high;
        std::size_t first_plane;
        std::size_t end_plane;
        Index first_vertex;

        /// The vertex where the edge meets the plane, or else the edge's end on that side.
        [[nodiscard]] Index at(std::size_t plane) const {
            if (plane < first_plane) {
                return low;
            }
            return plane < end_plane ? first_vertex + static_cast<Index>(plane - first_plane) : high;
        }
    };

    [[nodiscard]] float z(Index vertex) const { return source_.positions[vertex].z; }

    [[nodiscard]] std::size_t planes_up_to(float z) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(planes_, z) - planes_.begin());
    }

    [[nodiscard]] std::size_t planes_below(float z) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(planes_, z) - planes_.begin());
    }

    /// Interpolates always from the low end, so that the triangles on both sides of an edge get the same bits.
    void add_vertex(Index low, Index high, float plane) {
        const double share = (static_cast<double>(plane) - z(low)) / (static_cast<double>(z(high)) - z(low));
        append_between(source_, low, high, share, result_);
        result_.positions.back().z = plane;
    }

    CutEdge cut_edge(Index low, Index high) {
        CutEdge edge{low, high, planes_up_to(z(low)), planes_below(z(high)),
                     static_cast<Index>(result_.positions.size())};
        if (edge.first_plane < edge.end_plane) {
            const std::uint64_t key = std::uint64_t{low} * source_.positions.size() + high;
            const auto [known, is_new] = first_vertices_.try_emplace(key, edge.first_vertex);
            edge.first_vertex = known->second;
            for (std::size_t plane = edge.first_plane; is_new && plane < edge.end_plane; ++plane) {
                add_vertex(low, high, planes_[plane]);
            }
        }
        return edge;
    }

    /// Adds a convex polygon as a fan. Its list may name a vertex several times in a row.
    void add_polygon(std::array<Index, most_corners> polygon, bool reversed) {
        auto count = static_cast<std::size_t>(std::ranges::unique(polygon).begin() - polygon.begin());
        count -= polygon[count - 1] == polygon[0] ? 1 : 0;
        for (std::size_t i = 1; i + 1 < count; ++i) {
            result_.indices.insert(result_.indices.end(),
                                   {polygon[0], polygon[reversed ? i + 1 : i], polygon[reversed ? i : i + 1]});
        }
    }

    void add_triangle(std::array<Index, 3> corners) {
        std::ranges::rotate(corners, std::ranges::min_element(corners, {}, [&](Index corner) { return z(corner); }));
        const bool reversed = z(corners[1]) > z(corners[2]);
        const Index low = corners[0];
        const Index middle = corners[reversed ? 2 : 1];
        const Index high = corners[reversed ? 1 : 2];
        const std::size_t first = planes_up_to(z(low));
        const std::size_t end = planes_below(z(high));
        if (first >= end) {
            if (first > 0 && (first < planes_.size() || (keeps_far_faces_ && z(high) == planes_.back()))) {
                result_.indices.insert(result_.indices.end(), corners.begin(), corners.end());
            }
            return;
        }
        const CutEdge whole = cut_edge(low, high);
        const CutEdge lower = cut_edge(low, middle);
        const CutEdge upper = cut_edge(middle, high);
        // Slab n lies between planes n - 1 and n. One side of it is on the whole edge, and the other passes `middle`.
        for (std::size_t slab = std::max<std::size_t>(first, 1); slab <= std::min(end, planes_.size() - 1); ++slab) {
            const Index enters = z(middle) < planes_[slab - 1] ? upper.at(slab - 1) : lower.at(slab - 1);
            const Index leaves = z(middle) > planes_[slab] ? lower.at(slab) : upper.at(slab);
            const bool holds_middle = z(middle) >= planes_[slab - 1] && z(middle) <= planes_[slab];
            add_polygon({whole.at(slab - 1), enters, holds_middle ? middle : enters, leaves, whole.at(slab)}, reversed);
        }
    }

    const Geometry& source_;
    const std::vector<float>& planes_;
    bool keeps_far_faces_;
    Geometry result_;
    std::unordered_map<std::uint64_t, Index> first_vertices_;
};

/// Moves a vertex onto another, unless that would tilt or flip a triangle. Those that it flattens are removed.
bool collapse(Geometry& geometry, Index vertex, Index onto) {
    constexpr double same_direction = 1e-3;
    std::vector<Index> kept;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        std::array<Index, 3> face{geometry.indices[i], geometry.indices[i + 1], geometry.indices[i + 2]};
        const auto normal = [&] {
            return face_normal({geometry.positions[face[0]], geometry.positions[face[1]], geometry.positions[face[2]]});
        };
        if (std::ranges::count(face, vertex) > 0) {
            const Vec3 before = normal();
            std::ranges::replace(face, vertex, onto);
            if (std::ranges::count(face, onto) > 1) {
                continue;
            }
            if (normal() == Vec3(0) || angle_between(before, normal()) > same_direction) {
                return false;
            }
        }
        kept.insert(kept.end(), face.begin(), face.end());
    }
    geometry.indices = std::move(kept);
    return true;
}

}  // namespace

void simplify_rim(Geometry& geometry, float z, double noise) {
    std::map<Index, Index> next;
    std::map<Index, Index> previous;
    std::set<std::pair<float, float>> uncut;
    for (std::size_t i = 0; i < geometry.indices.size(); ++i) {
        const Index from = geometry.indices[i];
        const Index to = geometry.indices[i - i % 3 + (i + 1) % 3];
        if (const glm::vec3& position = geometry.positions[from]; position.z != z) {
            uncut.emplace(position.x, position.y);
        } else if (geometry.positions[to].z == z) {
            next[from] = to;
            previous[to] = from;
        }
    }
    for (const auto& [vertex, after] : next) {
        const Vec3 here = geometry.positions[vertex];
        if (!previous.contains(vertex) || uncut.contains({here.x, here.y})) {
            continue;
        }
        const Index before = previous[vertex];
        const Vec3 start = geometry.positions[before];
        const Vec3 along = unit_or(Vec3(geometry.positions[after]) - start, Vec3(0));
        if (glm::length(perpendicular_to(along, here - start)) <= noise && collapse(geometry, vertex, before)) {
            next[before] = after;
            previous[after] = before;
        }
    }
}

Geometry cut_geometry(const Geometry& geometry, const Cutting& cutting) {
    return Cutter(geometry, cutting).cut();
}

Geometry repeat_prism(const Geometry& prism, const std::vector<float>& planes) {
    const float near = std::ranges::min(prism.positions, {}, [](const glm::vec3& position) { return position.z; }).z;
    Geometry ring = prism;
    for (glm::vec3& position : ring.positions) {
        position.z = 0;
    }
    weld_vertices(ring);
    const std::vector<Index> rails = std::exchange(ring.indices, {});
    Geometry result;
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        for (glm::vec3& position : ring.positions) {
            position.z = planes[plane];
        }
        append_geometry(result, ring);
        for (std::size_t i = 0; plane > 0 && i < rails.size(); ++i) {
            const std::size_t own_plane = prism.positions[prism.indices[i]].z > near ? plane : plane - 1;
            result.indices.push_back(static_cast<Index>(own_plane * ring.positions.size()) + rails[i]);
        }
    }
    return result;
}

}  // namespace splinecast
