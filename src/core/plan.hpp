// Geometry in plan, where a place is an (x, z).
#pragma once

#include <optional>

#include "core/geometry.hpp"

namespace splinecast {

using Segment = std::array<Vec2, 2>;

inline Vec2 in_plan(const Vec3& point) {
    return {point.x, point.z};
}

inline Vec3 at_height(const Vec2& place, double height) {
    return {place.x, height, place.y};
}

/// Positive if `b` is turned from `a` as z is from x. That way round is called anticlockwise here.
inline double plan_cross(const Vec2& a, const Vec2& b) {
    return a.x * b.y - a.y * b.x;
}

/// The vector turned a quarter turn anticlockwise.
inline Vec2 quarter_turned(const Vec2& v) {
    return {-v.y, v.x};
}

/// The fractions of `a` and of `b` at which the two cross or touch. Nothing if they miss, or are parallel.
inline std::optional<Vec2> crossing_of(const Segment& a, const Segment& b) {
    const Vec2 apart = b[0] - a[0];
    const Vec2 shares =
        Vec2(plan_cross(apart, b[1] - b[0]), plan_cross(apart, a[1] - a[0])) / plan_cross(a[1] - a[0], b[1] - b[0]);
    return shares.x >= 0 && shares.x <= 1 && shares.y >= 0 && shares.y <= 1 ? std::optional(shares) : std::nullopt;
}

/// The fraction of the segment at which it is nearest to the place.
inline double share_nearest(const Vec2& place, const Segment& segment) {
    const Vec2 way = segment[1] - segment[0];
    return way == Vec2(0) ? 0 : std::clamp(glm::dot(place - segment[0], way) / glm::dot(way, way), 0.0, 1.0);
}

inline double distance_to_segment(const Vec2& place, const Segment& segment) {
    return glm::distance(place, segment[0] + (segment[1] - segment[0]) * share_nearest(place, segment));
}

/// What an edge adds to the number of times that its outline goes round a place.
inline int winding_of(const Vec2& from, const Vec2& to, const Vec2& place) {
    const bool rises = to.y > place.y;
    if ((from.y > place.y) == rises || (plan_cross(to - from, place - from) > 0) != rises) {
        return 0;
    }
    return rises ? 1 : -1;
}

struct Rectangle {
    Vec2 min{infinity};
    Vec2 max{-infinity};

    void add(const Vec2& place) {
        min = glm::min(min, place);
        max = glm::max(max, place);
    }

    [[nodiscard]] Vec2 size() const { return max - min; }
    [[nodiscard]] Vec2 centre() const { return (min + max) / 2.0; }
    [[nodiscard]] Rectangle grown(double margin) const { return {min - margin, max + margin}; }
    [[nodiscard]] Rectangle within(const Rectangle& other) const {
        return {glm::max(min, other.min), glm::min(max, other.max)};
    }
    [[nodiscard]] bool meets(const Rectangle& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
};

inline Rectangle in_plan(const Box& box) {
    return {in_plan(box.min), in_plan(box.max)};
}

inline Rectangle plan_bounds(const Triangle& corners) {
    Rectangle bounds;
    for (const Vec3& corner : corners) {
        bounds.add(in_plan(corner));
    }
    return bounds;
}

/// The plane of a triangle that has area in plan, as a height at each place.
struct Incline {
    Vec3 point{};
    Vec2 slope{};

    Incline() = default;
    explicit Incline(const Triangle& corners) : point(corners[0]) {
        const Vec3 normal = face_normal(corners);
        slope = in_plan(normal) / -normal.y;
    }

    [[nodiscard]] double at(const Vec2& place) const { return point.y + glm::dot(slope, place - in_plan(point)); }
};

}  // namespace splinecast
