// Ear clipping (Meisters, 1975), with each hole joined to its outline by a slit.
#include "mesh/processing/triangulate.hpp"

#include <array>
#include <list>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

namespace splinecast {
namespace {

double twice_area(const Vec2& a, const Vec2& b, const Vec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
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

class EarClipper {
public:
    EarClipper(const std::vector<Vec2>& points, const Loop& loop) : points_(&points), ring_(loop.begin(), loop.end()) {}

    void clip(std::vector<Index>& triangles) {
        std::size_t passed = 0;
        for (auto tip = ring_.begin(); ring_.size() > 2; tip = after(tip)) {
            // Rounding can leave a sliver with no true ear. Any corner then serves, since the edges must all be used.
            if (is_ear(tip) || ++passed > ring_.size()) {
                triangles.insert(triangles.end(), {*before(tip), *tip, *after(tip)});
                ring_.erase(std::exchange(tip, after(tip)));
                passed = 0;
            }
        }
    }

private:
    using Place = std::list<Index>::iterator;

    Place after(Place place) { return std::next(place) == ring_.end() ? ring_.begin() : std::next(place); }
    Place before(Place place) { return std::prev(place == ring_.begin() ? ring_.end() : place); }

    bool is_ear(Place tip) {
        const std::array<Vec2, 3> ear{(*points_)[*before(tip)], (*points_)[*tip], (*points_)[*after(tip)]};
        // A point that a cut left on a straight edge is off it by a float's rounding.
        const double noise = std::numeric_limits<float>::epsilon() * glm::distance(ear[0], ear[2]) *
                             (glm::length(ear[0]) + glm::length(ear[2]));
        return twice_area(ear[0], ear[1], ear[2]) > noise && std::ranges::none_of(ring_, [&](Index other) {
                   const Vec2& point = (*points_)[other];
                   return twice_area(ear[2], ear[0], point) >= -noise && twice_area(ear[0], ear[1], point) >= 0 &&
                          twice_area(ear[1], ear[2], point) >= 0 && std::ranges::count(ear, point) == 0;
               });
    }

    const std::vector<Vec2>* points_;
    std::list<Index> ring_;
};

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
        inside = inside != ((a.y > point.y) != (b.y > point.y) && (twice_area(a, b, point) > 0) == (b.y > a.y));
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

}  // namespace splinecast
