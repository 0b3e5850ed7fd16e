#include "io/geo.hpp"

#include <fmt/core.h>

namespace splinecast {
namespace {

constexpr double equatorial_radius = 6'378'137;
constexpr double flattening = 1 / 298.257223563;
constexpr double eccentricity_squared = flattening * (2 - flattening);

/// Metres. Here the projection widens a shape by 0.016%, and further out it soon ruins it. So a path that starts beyond
/// this is projected about its own start, and then moved to its place.
constexpr double far_from_origin = 200'000;

/// A place at sea level, with the directions there, about the Earth's centre.
struct Site {
    Vec3 position{};
    Vec3 east{};
    Vec3 up{};

    explicit Site(const Vec2& lon_lat) {
        const Vec2 angle(radians(lon_lat.x), radians(lon_lat.y));
        east = {-std::sin(angle.x), std::cos(angle.x), 0};
        up = {std::cos(angle.y) * east.y, std::cos(angle.y) * -east.x, std::sin(angle.y)};
        position = up * Vec3(1, 1, 1 - eccentricity_squared) *
                   (equatorial_radius / std::sqrt(1 - eccentricity_squared * up.z * up.z));
    }

    /// East and north. The chord to the place is unrolled as if it were that of a circle that touches the ground here.
    [[nodiscard]] Vec2 plan_of(const Vec2& lon_lat) const {
        const Vec3 chord = Site(lon_lat).position - position;
        const Vec2 level(glm::dot(chord, east), glm::dot(chord, glm::cross(up, east)));
        if (level == Vec2(0)) {
            return level;
        }
        const double dip = std::atan2(std::abs(glm::dot(chord, up)), glm::length(level));
        return glm::normalize(level) * glm::length(chord) * (dip > 0 ? dip / std::sin(dip) : 1);
    }
};

void fill_elevations(std::vector<PathPoint>& points) {
    std::vector<double> along(points.size());
    std::optional<std::size_t> known;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3& here = points[i].position;
        along[i] =
            i == 0 ? 0
                   : along[i - 1] + std::hypot(here.x - points[i - 1].position.x, here.z - points[i - 1].position.z);
        if (std::isnan(here.y)) {
            continue;
        }
        for (std::size_t j = known ? *known + 1 : 0; j < i; ++j) {
            const bool between = known && along[i] > along[*known];
            points[j].position.y = between ? std::lerp(points[*known].position.y, here.y,
                                                       (along[j] - along[*known]) / (along[i] - along[*known]))
                                           : here.y;
        }
        known = i;
    }
    for (std::size_t j = known ? *known + 1 : 0; j < points.size(); ++j) {
        points[j].position.y = known ? points[*known].position.y : 0;
    }
}

}  // namespace

std::string geo_fault(const Vec2& lon_lat) {
    if (std::abs(lon_lat.x) <= full_turn_degrees && std::abs(lon_lat.y) <= full_turn_degrees / 4) {
        return {};
    }
    return fmt::format("longitude {} and latitude {} are not on the Earth; give WGS 84 degrees, and check their order",
                       lon_lat.x, lon_lat.y);
}

void GeoProjection::project(std::vector<PathPoint>& points) {
    if (points.empty()) {
        return;
    }
    const Vec2 start(points.front().position);
    note(start);
    const Site origin(origin_.value_or(start));
    const bool is_far = glm::length(origin.plan_of(start)) > far_from_origin;
    const Site centre = is_far ? Site(start) : origin;
    const Vec2 shift = is_far ? origin.plan_of(start) : Vec2(0);
    for (PathPoint& point : points) {
        const Vec2 plan = centre.plan_of(point.position) + shift;
        point.position = from_plan(plan.x, plan.y, point.position.z);
    }
    fill_elevations(points);
}

}  // namespace splinecast
