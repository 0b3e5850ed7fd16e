#include "path/points/knots.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

/// Metres: a tenth of the accuracy that positions are given to.
constexpr double merge_distance = 1e-7;

}  // namespace

bool same_place(const Vec3& a, const Vec3& b) {
    return glm::distance(a, b) <= merge_distance;
}

std::vector<double> rolls_of(const std::vector<PathPoint>& points) {
    std::vector<double> rolls;
    rolls.reserve(points.size());
    for (const PathPoint& point : points) {
        rolls.push_back(point.roll.value_or(rolls.empty() ? 0 : whole_turns(rolls.back())));
    }
    return rolls;
}

std::vector<Cubic> spans_of(const Knots& knots) {
    const std::vector<PathPoint>& points = knots.points;
    std::vector<Cubic> spans;
    spans.reserve(points.size());
    for (std::size_t i = 0; i + (knots.closed ? 0 : 1) < points.size(); ++i) {
        const PathPoint& next = points[(i + 1) % points.size()];
        spans.push_back(
            {points[i].position, points[i].out.value_or(Vec3(0)), next.in.value_or(Vec3(0)), next.position});
    }
    return spans;
}

Curve curve_through(const Knots& knots, const std::string& file) {
    Curve curve(spans_of(knots), knots.closed);
    if (curve.length() <= 0) {
        throw Error({file}, "the path has no length; give at least two points in different places");
    }
    return curve;
}

std::vector<UpKey> up_keys(const Knots& knots, const Curve& curve, const std::string& file) {
    constexpr double least_sine = 1e-6;
    std::vector<UpKey> keys;
    for (std::size_t i = 0; i < knots.points.size(); ++i) {
        if (const std::optional<Vec3>& up = knots.points[i].up) {
            const double distance = curve.knot_distances()[i];
            if (glm::length(glm::cross(curve.tangent(curve.locate(distance)), unit_or(*up, Vec3(0)))) < least_sine) {
                const Vec3& at = knots.points[i].position;
                throw Error({file, 0, "up"},
                            fmt::format("[{}, {}, {}] at the point [{}, {}, {}] is zero or lies along the path; give a "
                                        "direction across the path",
                                        up->x, up->y, up->z, at.x, at.y, at.z));
            }
            keys.push_back({distance, *up});
        }
    }
    return keys;
}

}  // namespace splinecast
