// meshoptimizer's error is a mean, so each result is measured. If it strays it is made again, with less allowed and
// with the vertices that it strayed from locked.
#include "mesh/processing/simplify.hpp"

#include <meshoptimizer.h>

#include "core/job.hpp"
#include "mesh/processing/weld.hpp"
#include "spatial/world.hpp"

namespace splinecast {
namespace {

/// The greatest width of a patch, in tolerances. meshoptimizer works in floats, in which the error of a larger patch is
/// lost in the rounding.
constexpr double widest_patch = 1500;
constexpr std::size_t fewest_to_split = 32;

constexpr int most_tries = 6;
constexpr double allowance_per_try = 0.6;

double distance_to_edge(const Vec3& point, const Vec3& from, const Vec3& to) {
    const double share = from == to ? 0 : glm::dot(point - from, to - from) / squared_length(to - from);
    return glm::distance(point, glm::mix(from, to, std::clamp(share, 0.0, 1.0)));
}

double distance_to_triangle(const Vec3& point, const Triangle& corners) {
    const Vec3 normal = face_normal(corners);
    double outside = infinity;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (const Vec3& next = corners.at((i + 1) % corners.size());
            !(glm::dot(face_normal({corners.at(i), next, point}), normal) > 0)) {
            outside = std::min(outside, distance_to_edge(point, corners.at(i), next));
        }
    }
    return outside < infinity ? outside : std::abs(glm::dot(point - corners[0], glm::normalize(normal)));
}

/// The triangles of `one` that have a corner, a centroid or an edge's midpoint further than `tolerance` from `other`.
std::vector<std::uint32_t> strays(const TriangleTree& one, const TriangleTree& other, double tolerance) {
    std::uint32_t latest = 0;  // Triangles come in order, so the last that was near is likely to be near again.
    const auto is_near = [&](const Vec3& point) {
        bool found = distance_to_triangle(point, other.corners(latest)) <= tolerance;
        if (!found) {
            other.query({point - tolerance, point + tolerance}, [&](std::uint32_t triangle) {
                if (!found && distance_to_triangle(point, other.corners(triangle)) <= tolerance) {
                    found = true;
                    latest = triangle;
                }
            });
        }
        return found;
    };
    std::vector<std::uint32_t> far;
    for (std::uint32_t i = 0; i < one.size(); ++i) {
        stop_if_cancelled();
        const auto [a, b, c] = one.corners(i);
        const auto is_in_latest = [&](const Vec3& point) {
            return distance_to_triangle(point, other.corners(latest)) <= tolerance;
        };
        // Distance to one triangle is convex, so three corners that are near it vouch for all between them.
        if (!(is_near(a) && is_in_latest(b) && is_in_latest(c)) &&
            !std::ranges::all_of(std::array{a, b, c, (a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0, (a + b + c) / 3.0},
                                 is_near)) {
            far.push_back(i);
        }
    }
    return far;
}

/// meshoptimizer has no lock for one vertex, but it never moves a position that three vertices share.
void lock(const glm::vec3& position, std::vector<glm::vec3>& positions) {
    positions.insert(positions.end(), 2, position);
}

class Simplifier {
public:
    Simplifier(const std::vector<Geometry>& parts, const std::vector<glm::vec3>& fixed, double tolerance)
        : tolerance_(tolerance) {
        Geometry all;
        for (const Geometry& part : parts) {
            append_geometry(all, {.positions = part.positions, .indices = part.indices});
        }
        const std::size_t own = all.positions.size();
        all.positions.insert(all.positions.end(), fixed.begin(), fixed.end());
        const std::vector<Index> numbers = number_positions(all.positions);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            if (i < own && numbers[i] == positions_.size()) {
                positions_.push_back(all.positions[i]);
                locked_.push_back(false);
            } else if (i >= own && numbers[i] < positions_.size()) {
                locked_[numbers[i]] = true;
            }
        }
        for (std::size_t i = 0; i < all.indices.size(); i += 3) {
            stop_if_cancelled();
            const Face face{numbers[all.indices[i]], numbers[all.indices[i + 1]], numbers[all.indices[i + 2]]};
            if (face[0] != face[1] && face[1] != face[2] && face[2] != face[0]) {
                faces_.push_back(face);
            }
        }
        local_.assign(positions_.size(), unnumbered);
    }

    Geometry simplify() && {
        lock_two_sided_faces();
        std::vector<std::span<Face>> patches;
        split(faces_, patches);
        std::vector<const Face*> owners(positions_.size());
        for (const std::span<Face> patch : patches) {
            stop_if_cancelled();
            for (const Face& face : patch) {
                for (const Index vertex : face) {
                    locked_[vertex] = locked_[vertex] || (owners[vertex] != nullptr && owners[vertex] != patch.data());
                    owners[vertex] = patch.data();
                }
            }
        }
        Geometry result;
        for (const std::span<Face> patch : patches) {
            append_geometry(result, simplify_patch(patch));
        }
        if (!result.indices.empty()) {
            weld_vertices(result);
        }
        return result;
    }

private:
    static constexpr Index unnumbered = ~Index{0};

    /// A sheet with a face on each side seems to have no rim, and would shrink to nothing.
    void lock_two_sided_faces() {
        std::vector<Face> sorted = faces_;
        std::ranges::for_each(sorted, [](Face& face) { std::ranges::sort(face); });
        const std::vector<Index> numbers = number_faces(std::move(sorted));
        Index next = 0;
        for (std::size_t i = 0; i < faces_.size(); ++i) {
            if (numbers[i] == next) {
                ++next;
            } else {
                std::ranges::for_each(faces_[i], [&](Index vertex) { locked_[vertex] = true; });
            }
        }
    }

    void split(std::span<Face> faces, std::vector<std::span<Face>>& patches) const {
        Box box;
        std::ranges::for_each(faces, [&](const Face& face) { box.add(positions_[face[0]]); });
        const int axis = longest_axis(box.size());
        if (faces.size() >= fewest_to_split && box.size()[axis] > widest_patch * tolerance_) {
            const auto high = std::ranges::partition(
                faces, [&](const Face& face) { return positions_[face[0]][axis] < box.centre()[axis]; });
            split(faces.first(faces.size() - high.size()), patches);
            split(faces.last(high.size()), patches);
        } else if (!faces.empty()) {
            patches.push_back(faces);
        }
    }

    Geometry simplify_patch(std::span<const Face> faces) {
        Geometry patch;
        for (const Face& face : faces) {
            for (const Index vertex : face) {
                if (local_[vertex] == unnumbered) {
                    local_[vertex] = static_cast<Index>(patch.positions.size());
                    patch.positions.push_back(positions_[vertex]);
                    if (locked_[vertex]) {
                        lock(positions_[vertex], patch.positions);
                    }
                }
                patch.indices.push_back(local_[vertex]);
            }
        }
        for (const Face& face : faces) {
            std::ranges::for_each(face, [&](Index vertex) { local_[vertex] = unnumbered; });
        }
        patch.indices = fewer_triangles(patch);
        return patch;
    }

    [[nodiscard]] std::vector<Index> fewer_triangles(const Geometry& patch) const {
        std::vector<glm::vec3> positions = patch.positions;
        const TriangleTree whole(positions, patch.indices);
        double allowed = tolerance_ / meshopt_simplifyScale(&positions.front().x, positions.size(), sizeof(glm::vec3));
        for (int i = 0; i < most_tries; ++i) {
            stop_if_cancelled();
            allowed *= allowance_per_try;
            std::vector<Index> fewer(patch.indices.size());
            fewer.resize(meshopt_simplify(fewer.data(), patch.indices.data(), patch.indices.size(),
                                          &positions.front().x, positions.size(), sizeof(glm::vec3), 0,
                                          static_cast<float>(std::min(allowed, 1.0)), 0, nullptr));
            if (fewer.empty()) {
                continue;
            }
            const TriangleTree simple(patch.positions, fewer);
            const std::vector<std::uint32_t> lost = strays(whole, simple, tolerance_);
            if (lost.empty() && strays(simple, whole, tolerance_).empty()) {
                return fewer;
            }
            // The first try locks nothing: a smaller allowance mends most strays, and costs fewer triangles.
            for (const std::uint32_t triangle : i == 0 ? std::vector<std::uint32_t>() : lost) {
                std::ranges::for_each(whole.corners(triangle), [&](const Vec3& corner) { lock(corner, positions); });
            }
        }
        return patch.indices;
    }

    double tolerance_;
    std::vector<glm::vec3> positions_;
    std::vector<bool> locked_;
    std::vector<Face> faces_;
    std::vector<Index> local_;  // Each vertex's index in the patch that is being simplified.
};

}  // namespace

Geometry simplified(const std::vector<Geometry>& parts, const std::vector<glm::vec3>& fixed, double tolerance) {
    Geometry result = Simplifier(parts, fixed, tolerance).simplify();
    std::vector<Vec3> sums(result.positions.size());
    for (std::size_t i = 0; i < result.indices.size(); i += 3) {
        const std::span<const Index> face = std::span(result.indices).subspan(i, 3);
        const Vec3 normal =
            face_normal({result.positions[face[0]], result.positions[face[1]], result.positions[face[2]]});
        std::ranges::for_each(face, [&](Index vertex) { sums[vertex] += normal; });
    }
    std::ranges::transform(sums, std::back_inserter(result.normals),
                           [](const Vec3& sum) { return glm::vec3(unit_or(sum, y_axis)); });
    return result;
}

}  // namespace splinecast
