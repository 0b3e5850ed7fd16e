// Ear clipping (Meisters, 1975), with each hole joined to its outline by a slit.
#include "mesh/processing/triangulate.hpp"

#include <array>
#include <numeric>
#include <optional>
#include <set>

#include "core/job.hpp"
#include "core/plan.hpp"
#include "spatial/point_tree.hpp"

namespace splinecast {
namespace {

double twice_area(const Vec2& a, const Vec2& b, const Vec2& c) {
    return plan_cross(b - a, c - a);
}

/// Whether a line from the loop's corner to the point starts inside the loop.
bool opens_toward(const std::vector<Vec2>& points, const Loop& loop, std::size_t corner, const Vec2& point) {
    const Vec2& before = points[loop[(corner + loop.size() - 1) % loop.size()]];
    const Vec2& here = points[loop[corner]];
    const Vec2& after = points[loop[(corner + 1) % loop.size()]];
    const bool left_of_first = twice_area(before, here, point) > 0;
    const bool left_of_second = twice_area(here, after, point) > 0;
    return twice_area(before, here, after) > 0 ? left_of_first && left_of_second : left_of_first || left_of_second;
}

/// The slit runs from the hole's first point, which is its rightmost, to the nearest corner that it can see on its
/// right. Holes are joined from the right, so none that is still loose lies in the way.
void join_hole(const std::vector<Vec2>& points, const Loop& hole, Loop& outline) {
    const Vec2& from = points[hole.front()];
    std::vector<std::size_t> corners(outline.size());
    std::iota(corners.begin(), corners.end(), 0);
    std::ranges::stable_sort(corners, {},
                             [&](std::size_t corner) { return glm::distance(points[outline[corner]], from); });
    const auto seen = std::ranges::find_if(corners, [&](std::size_t corner) {
        const Vec2& to = points[outline[corner]];
        return to.x > from.x && opens_toward(points, outline, corner, from) &&
               std::ranges::none_of(corners, [&](std::size_t edge) {
                   return edges_cross(from, to, points[outline[edge]], points[outline[(edge + 1) % outline.size()]]);
               });
    });
    const std::size_t corner = seen == corners.end() ? corners.front() : *seen;
    Loop slit{outline[corner]};
    slit.insert(slit.end(), hole.begin(), hole.end());
    slit.push_back(hole.front());
    outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(corner), slit.begin(), slit.end());
}

std::vector<Vec2> corners_of(const std::vector<Vec2>& points, const Loop& loop) {
    std::vector<Vec2> corners(loop.size());
    std::ranges::transform(loop, corners.begin(), [&](Index index) { return points[index]; });
    return corners;
}

/// A corner that is no ear can become one only when a neighbour is clipped, so it is not tried again until then.
class EarClipper {
public:
    EarClipper(const std::vector<Vec2>& points, const Loop& loop)
        : loop_(&loop), corners_(corners_of(points, loop)), tree_(corners_), links_(loop.size()) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            links_[i] = {(i + loop.size() - 1) % loop.size(), (i + 1) % loop.size()};
            untried_.insert(untried_.end(), i);
        }
    }

    void clip(std::vector<Index>& triangles) {
        std::size_t tip = 0;
        for (std::size_t left = corners_.size(); left > 2; --left) {
            stop_if_cancelled();
            tip = next_ear(tip);
            const auto [before, after, unused] = links_[tip];
            triangles.insert(triangles.end(), {(*loop_)[before], (*loop_)[tip], (*loop_)[after]});
            links_[tip].is_clipped = true;
            links_[before].after = after;
            links_[after].before = before;
            untried_.insert({before, after});
            tip = links_[after].after;
        }
    }

private:
    struct Link {
        std::size_t before = 0;
        std::size_t after = 0;
        bool is_clipped = false;
    };

    std::optional<std::size_t> first_untried_ear(std::size_t from) {
        for (auto tip = untried_.lower_bound(from); !untried_.empty();) {
            tip = tip == untried_.end() ? untried_.begin() : tip;
            const std::size_t corner = *tip;
            tip = untried_.erase(tip);
            if (is_ear(corner)) {
                return corner;
            }
        }
        return std::nullopt;
    }

    /// Rounding can free an ear out of turn, so all are tried again, a few times. It can also leave a sliver with no
    /// true ear. Any corner then serves, since the edges must all be used.
    std::size_t next_ear(std::size_t from) {
        std::optional<std::size_t> ear = first_untried_ear(from);
        if (!ear && retries_-- > 0) {
            std::size_t corner = from;
            while (untried_.insert(corner).second) {
                corner = links_[corner].after;
            }
            ear = first_untried_ear(from);
        }
        return ear.value_or(from);
    }

    [[nodiscard]] bool is_ear(std::size_t tip) const {
        const std::array<Vec2, 3> ear{corners_[links_[tip].before], corners_[tip], corners_[links_[tip].after]};
        const double base = glm::distance(ear[0], ear[2]);
        // A point that a cut left on a straight edge is off it by a float's rounding.
        const double noise = std::numeric_limits<float>::epsilon() * base * (glm::length(ear[0]) + glm::length(ear[2]));
        const Vec2 least = glm::min(glm::min(ear[0], ear[1]), ear[2]) - base;
        const Vec2 most = glm::max(glm::max(ear[0], ear[1]), ear[2]) + base;
        const auto meets = [&](const Vec2& low, const Vec2& high) {
            const auto reach = [&](const Vec2& a, const Vec2& b) {
                return twice_area(a, b, {b.y > a.y ? low.x : high.x, b.x > a.x ? high.y : low.y});
            };
            return low.x <= most.x && low.y <= most.y && high.x >= least.x && high.y >= least.y &&
                   reach(ear[2], ear[0]) >= -noise && reach(ear[0], ear[1]) >= 0 && reach(ear[1], ear[2]) >= 0;
        };
        return twice_area(ear[0], ear[1], ear[2]) > noise && !tree_.any_of(meets, [&](std::size_t other) {
            const Vec2& point = corners_[other];
            return !links_[other].is_clipped && meets(point, point) && std::ranges::count(ear, point) == 0;
        });
    }

    static constexpr int most_retries = 16;

    const Loop* loop_;
    std::vector<Vec2> corners_;
    PointTree tree_;
    std::vector<Link> links_;
    std::set<std::size_t> untried_;
    int retries_ = most_retries;
};

/// The polygon as seen along the axis that shows most of it, from the side where it runs anticlockwise.
std::vector<Vec2> flattened(std::span<const glm::vec3> positions, std::span<const Index> corners) {
    Vec3 normal(0);
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        normal += face_normal({positions[corners[0]], positions[corners[i]], positions[corners[i + 1]]});
    }
    const int axis = longest_axis(glm::abs(normal));
    const int right = (axis + (normal[axis] < 0 ? 2 : 1)) % 3;
    const int up = 3 - axis - right;
    std::vector<Vec2> points(corners.size());
    std::ranges::transform(corners, points.begin(), [&](Index corner) {
        const Vec2 point(positions[corner][right], positions[corner][up]);
        return std::isfinite(point.x + point.y) ? point : Vec2(0);
    });
    return points;
}

/// A quadrilateral need not be flat. It is cut from its first corner, unless the other diagonal folds it far less.
void triangulate_quad(std::span<const glm::vec3> positions, std::span<const Index> corners,
                      std::vector<Index>& triangles) {
    const auto corner = [&](std::size_t i) { return corners[i % corners.size()]; };
    const auto agreement = [&](std::size_t from) {
        const auto at = [&](std::size_t step) { return positions[corner(from + step)]; };
        return glm::dot(face_normal({at(0), at(1), at(2)}), face_normal({at(0), at(2), at(3)}));
    };
    const std::size_t from = agreement(0) <= 0 && agreement(1) > 0 ? 1 : 0;
    triangles.insert(triangles.end(), {corner(from), corner(from + 1), corner(from + 2), corner(from), corner(from + 2),
                                       corner(from + 3)});
}

}  // namespace

double signed_area(const std::vector<Vec2>& points, const Loop& loop) {
    double sum = 0;
    for (std::size_t i = 1; i + 1 < loop.size(); ++i) {
        sum += twice_area(points[loop[0]], points[loop[i]], points[loop[i + 1]]);
    }
    return sum / 2;
}

bool encloses(const std::vector<Vec2>& points, const Loop& loop, const Vec2& point) {
    bool inside = false;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        const Vec2& a = points[loop[i]];
        const Vec2& b = points[loop[(i + 1) % loop.size()]];
        inside = inside != (winding_of(a, b, point) != 0);
    }
    return inside;
}

bool edges_cross(const Vec2& a, const Vec2& b, const Vec2& c, const Vec2& d) {
    return twice_area(a, b, c) * twice_area(a, b, d) < 0 && twice_area(c, d, a) * twice_area(c, d, b) < 0;
}

std::vector<Index> triangulate(const std::vector<Vec2>& points, std::vector<Loop> loops) {
    const auto area = [&](const Loop& loop) { return signed_area(points, loop); };
    const auto holes = std::ranges::stable_partition(loops, [&](const Loop& loop) { return area(loop) >= 0; });
    const std::span<Loop> outlines(loops.begin(), holes.begin());
    std::ranges::stable_sort(outlines, {}, area);
    for (Loop& hole : holes) {
        std::ranges::rotate(hole, std::ranges::max_element(hole, {}, [&](Index index) { return points[index].x; }));
    }
    std::ranges::stable_sort(holes, std::greater(), [&](const Loop& hole) { return points[hole.front()].x; });
    for (const Loop& hole : holes) {
        const auto owner = std::ranges::find_if(outlines, [&](const Loop& outline) {
            return area(outline) > -area(hole) && encloses(points, outline, points[hole.front()]);
        });
        if (owner != outlines.end()) {
            join_hole(points, hole, *owner);
        }
    }
    std::vector<Index> triangles;
    for (const Loop& outline : outlines) {
        EarClipper(points, outline).clip(triangles);
    }
    return triangles;
}

void triangulate_polygon(std::span<const glm::vec3> positions, std::span<const Index> corners,
                         std::vector<Index>& triangles) {
    if (corners.size() == 3) {
        triangles.insert(triangles.end(), corners.begin(), corners.end());
    } else if (corners.size() == 4) {
        triangulate_quad(positions, corners, triangles);
    } else if (corners.size() > 4) {
        Loop loop(corners.size());
        std::iota(loop.begin(), loop.end(), 0);
        const std::size_t first = triangles.size();
        EarClipper(flattened(positions, corners), loop).clip(triangles);
        for (Index& index : std::span(triangles).subspan(first)) {
            index = corners[index];
        }
    }
}

void triangulate_polygons(std::span<const glm::vec3> positions, std::span<const Index> corners,
                          std::span<const Index> sizes, std::vector<Index>& triangles) {
    triangles.reserve(triangles.size() + corners.size());
    for (const Index size : sizes) {
        stop_if_cancelled();
        triangulate_polygon(positions, corners.first(size), triangles);
        corners = corners.subspan(size);
    }
}

}  // namespace splinecast
