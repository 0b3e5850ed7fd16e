// The vector types, and the few operations on them that glm lacks.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace splinecast {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Triangle = std::array<Vec3, 3>;

constexpr double pi = std::numbers::pi;
constexpr double full_turn = 2 * pi;
constexpr double full_turn_degrees = 360;
constexpr double infinity = std::numeric_limits<double>::infinity();

constexpr double standard_gravity = 9.80665;
constexpr double international_foot = 0.3048;

inline const Vec3 x_axis{1, 0, 0};
inline const Vec3 y_axis{0, 1, 0};
inline const Vec3 z_axis{0, 0, 1};

constexpr double radians(double angle) {
    return angle * full_turn / full_turn_degrees;
}

constexpr double degrees(double angle) {
    return angle * full_turn_degrees / full_turn;
}

/// The multiple of 360 degrees that is nearest to `angle`.
inline double whole_turns(double angle) {
    return angle - std::remainder(angle, full_turn_degrees);
}

/// Smoothstep: goes from 0 to 1 as `u` does, with a derivative of zero at both ends.
constexpr double ease(double u) {
    return u * u * (3 - 2 * u);
}

constexpr double ease_rate(double u) {
    return 3 * (2 * u) * (1 - u);
}

inline double squared_length(const Vec3& v) {
    return glm::dot(v, v);
}

inline Vec3 unit_or(const Vec3& v, const Vec3& fallback) {
    const double length = glm::length(v);
    return length > 0 && std::isfinite(length) ? v / length : fallback;
}

/// The fraction of the way from `start` along `way` that is nearest to the point.
inline double nearest_fraction(const Vec3& point, const Vec3& start, const Vec3& way) {
    return way == Vec3(0) ? 0 : std::clamp(glm::dot(point - start, way) / squared_length(way), 0.0, 1.0);
}

/// The angle between two vectors, in radians. It is accurate for tiny angles too, which the arc cosine is not.
inline double angle_between(const Vec3& a, const Vec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// The signed angle in radians about the unit `axis` from `from`, which is perpendicular to the axis, to `to`.
inline double angle_about(const Vec3& axis, const Vec3& from, const Vec3& to) {
    return std::atan2(glm::dot(glm::cross(axis, from), to), glm::dot(from, to));
}

/// Rotates `v` by `angle` radians about the unit `axis`, to which it must be perpendicular.
inline Vec3 turned_about(const Vec3& axis, const Vec3& v, double angle) {
    return angle == 0 ? v : v * std::cos(angle) + glm::cross(axis, v) * std::sin(angle);
}

/// The component of `v` that is perpendicular to the unit `axis`.
inline Vec3 perpendicular_to(const Vec3& axis, const Vec3& v) {
    return v - axis * glm::dot(axis, v);
}

/// A triangle's normal, of length twice its area. It points to the side from which the corners go anticlockwise.
inline Vec3 face_normal(const Triangle& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// Plan data has x east and y north. Subtracting from zero avoids a negative zero.
inline Vec3 from_plan(double east, double north, double height = 0) {
    return {east, height, 0 - north};
}

/// The index of the largest component of `size`, or of the first if several are equal.
inline int longest_axis(const Vec3& size) {
    const int wider = size.y >= size.z ? 1 : 2;
    return size.x >= size[wider] ? 0 : wider;
}

struct Box {
    Vec3 min{infinity};
    Vec3 max{-infinity};

    void add(const Vec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    [[nodiscard]] Vec3 size() const { return max - min; }
    [[nodiscard]] Vec3 centre() const { return (min + max) / 2.0; }

    /// The largest absolute value of any coordinate in the box.
    [[nodiscard]] double reach() const { return std::max({-min.x, -min.y, -min.z, max.x, max.y, max.z}); }
};

}  // namespace splinecast
