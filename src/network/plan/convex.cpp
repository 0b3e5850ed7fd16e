#include "network/plan/convex.hpp"

#include <tuple>

namespace splinecast {
namespace {

/// Metres. Polygons that reach no further into each other only touch.
constexpr double touching_depth = 1e-5;

bool has_parting_edge(const Polygon& own, const Polygon& other) {
    for (std::size_t i = 0, last = own.size() - 1; i < own.size(); last = i++) {
        const Vec2 way = own[i] - own[last];
        double deepest = 0;
        for (const Vec2& corner : other) {
            deepest = std::max(deepest, plan_cross(way, corner - own[last]));
        }
        if (deepest * deepest < touching_depth * touching_depth * glm::dot(way, way)) {
            return true;
        }
    }
    return false;
}

}  // namespace

double area_of(const Polygon& polygon) {
    double sum = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        sum += plan_cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    }
    return sum / 2;
}

Rectangle bounds_of(const Polygon& polygon) {
    Rectangle bounds;
    for (const Vec2& corner : polygon) {
        bounds.add(corner);
    }
    return bounds;
}

// Andrew's monotone chain.
Polygon convex_hull(Polygon points) {
    std::ranges::sort(points, {}, [](const Vec2& point) { return std::pair(point.x, point.y); });
    Polygon hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t first = hull.size();
        for (const Vec2& point : points) {
            while (hull.size() > first + 1 &&
                   plan_cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

double gap_from(const Polygon& polygon, const Vec2& place) {
    double gap = infinity;
    for (std::size_t i = 0, last = polygon.size() - 1; i < polygon.size(); last = i++) {
        if (plan_cross(polygon[i] - polygon[last], place - polygon[last]) < 0) {
            gap = std::min(gap, distance_to_segment(place, {polygon[last], polygon[i]}));
        }
    }
    return gap == infinity ? 0 : gap;
}

// Sutherland and Hodgman's clipping.
Polygon overlap_of(const Polygon& a, const Polygon& b) {
    if (has_parting_edge(a, b) || has_parting_edge(b, a)) {
        return {};
    }
    Polygon left = a;
    Polygon clipped;
    for (std::size_t i = 0, last = b.size() - 1; i < b.size() && !left.empty(); last = i++) {
        const auto depth = [&](const Vec2& point) { return plan_cross(b[i] - b[last], point - b[last]); };
        clipped.clear();
        for (Vec2 from = left.back(); const Vec2& to : left) {
            if ((depth(from) < 0) != (depth(to) < 0)) {
                clipped.push_back(from + (to - from) * (depth(from) / (depth(from) - depth(to))));
            }
            if (depth(to) >= 0) {
                clipped.push_back(to);
            }
            from = to;
        }
        std::swap(left, clipped);
    }
    return left;
}

}  // namespace splinecast
