#include "formats/common/projection.hpp"

#include <fmt/core.h>

#include "core/words.hpp"
#include "path/points/outliers.hpp"

namespace splinecast {
namespace {

constexpr double equatorial_radius = 6'378'137;
constexpr double flattening = 1 / 298.257223563;
constexpr double eccentricity_squared = flattening * (2 - flattening);

/// A place at sea level with its east and up directions, in Earth-centred coordinates.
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

    /// Metres east and north from this site to a place. The chord to the place is unrolled into the arc length of a
    /// circle that is tangent to the ground here.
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

/// Notes that `count` points or heights were dropped. `first` is the index of the first one among the file's points.
void note_dropped(const PathDescription& path, std::size_t count, std::string_view what, std::size_t first,
                  const std::string& value, Diagnostics& diagnostics) {
    diagnostics.guesses.push_back(
        fmt::format("{}: {} dropped for being absurdly far from the rest; {} point {}{}, at {}", path.file,
                    counted(count, what) + (count == 1 ? " is" : " are"), count == 1 ? "it is" : "the first is",
                    first + 1, path.name.empty() ? "" : " of " + quote(path.name), value));
}

/// The longest plausible step between two fixes, in metres. It goes by the lower quartile of the steps, since the short
/// ones say how often fixes came, and lost fixes only make long ones.
double widest_true_step(const std::vector<Vec3>& places) {
    constexpr double least = 1000;
    constexpr double most = 200'000;
    constexpr double usual_steps = 50;
    std::vector<double> steps;
    for (std::size_t i = 1; i < places.size(); ++i) {
        steps.push_back(glm::distance(places[i - 1], places[i]));
    }
    std::erase(steps, 0);
    if (steps.empty()) {
        return least;
    }
    const auto quartile = steps.begin() + (std::ssize(steps) - 1) / 4;
    std::ranges::nth_element(steps, quartile);
    return std::clamp(usual_steps * *quartile, least, most);
}

/// Drops the points that are far from the rest. Gives the original index of each point that is kept.
std::vector<std::size_t> drop_lost_fixes(PathDescription& path, GeoSource source, Diagnostics& diagnostics) {
    constexpr double ratio = 30;
    constexpr double end_ratio = 10;
    constexpr double longest_drawn_spur = 20'000;
    constexpr double longest_drawn_leg = 1e6;
    std::vector<PathPoint>& points = path.points;
    std::vector<Vec3> places(points.size());
    std::ranges::transform(points, places.begin(),
                           [](const PathPoint& point) { return Site(point.position).position; });
    const double widest = std::max(widest_true_step(places), source == GeoSource::drawn ? longest_drawn_spur : 0);
    const double at_end =
        source == GeoSource::drawn ? longest_drawn_leg : std::min(longest_drawn_leg, end_ratio * widest);
    const std::vector<bool> is_lost = find_outliers({
        .count = points.size(),
        .gap = [&](std::size_t a, std::size_t b) { return glm::distance(places[a], places[b]); },
        .widest_gap = [=](std::size_t, std::size_t) { return widest; },
        .ratio = ratio,
        .widest_end_gap = [=](std::size_t, std::size_t) { return at_end; },
        .standing =
            [&](std::size_t i) {
                return Vec2(points[i].position) == Vec2(0) ? Standing::impossible : Standing::ordinary;
            },
    });
    if (const auto lost = std::ranges::find(is_lost, true); lost != is_lost.end()) {
        const auto first = static_cast<std::size_t>(lost - is_lost.begin());
        note_dropped(path, static_cast<std::size_t>(std::count(lost, is_lost.end(), true)), "lost point", first,
                     fmt::format("longitude {} and latitude {}", points[first].position.x, points[first].position.y),
                     diagnostics);
    }
    std::vector<std::size_t> numbers;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!is_lost[i]) {
            points[numbers.size()] = points[i];
            numbers.push_back(i);
        }
    }
    points.resize(numbers.size());
    return numbers;
}

/// Sets absurd elevations to NaN. The points must already be in metres. A true step in height is small, or else is no
/// steeper than a cliff.
void drop_absurd_elevations(PathDescription& path, GeoSource source, const std::vector<std::size_t>& numbers,
                            Diagnostics& diagnostics) {
    constexpr double small_step = 100;
    constexpr double steepest = 2;
    constexpr double highest_step = 9000;  // No two places on land differ by much more.
    constexpr double ratio = 4;
    std::vector<std::size_t> known;
    for (std::size_t i = 0; i < path.points.size(); ++i) {
        known.resize(known.size() + (std::isnan(path.points[i].position.y) ? 0 : 1), i);
    }
    const auto at = [&](std::size_t i) -> Vec3& { return path.points[known[i]].position; };
    const auto widest = [&](std::size_t a, std::size_t b) {
        return std::clamp(steepest * glm::length(perpendicular_to(y_axis, at(a) - at(b))), small_step, highest_step);
    };
    const auto standing = [&](std::size_t i) {
        if (std::abs(at(i).y) > highest_step) {
            return Standing::impossible;
        }
        return at(i).y == 0 ? Standing::filler : Standing::ordinary;
    };
    const std::vector<bool> is_absurd = find_outliers({
        .count = known.size(),
        .gap = [&](std::size_t a, std::size_t b) { return std::abs(at(a).y - at(b).y); },
        .widest_gap = widest,
        .ratio = ratio,
        .widest_end_gap = [&](std::size_t a,
                              std::size_t b) { return source == GeoSource::drawn ? highest_step : widest(a, b); },
        .standing = standing,
    });
    if (const auto absurd = std::ranges::find(is_absurd, true); absurd != is_absurd.end()) {
        const auto first = static_cast<std::size_t>(absurd - is_absurd.begin());
        note_dropped(path, static_cast<std::size_t>(std::count(absurd, is_absurd.end(), true)), "height",
                     numbers[known[first]], fmt::format("{} m", at(first).y), diagnostics);
    }
    for (std::size_t i = 0; i < known.size(); ++i) {
        at(i).y = is_absurd[i] ? NAN : at(i).y;
    }
}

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

std::optional<double> mercator_stretch(double northing) {
    constexpr double slight_stretch = 1.01;
    const double stretch = std::cosh(northing / equatorial_radius);
    return stretch > slight_stretch ? std::optional(stretch) : std::nullopt;
}

std::string geo_fault(const Vec2& lon_lat) {
    if (std::abs(lon_lat.x) <= full_turn_degrees && std::abs(lon_lat.y) <= full_turn_degrees / 4) {
        return {};
    }
    return fmt::format("longitude {} and latitude {} are not on the Earth; give WGS 84 degrees, and check their order",
                       lon_lat.x, lon_lat.y);
}

Vec2 place_about(const Vec2& origin, const Vec2& lon_lat) {
    return Site(origin).plan_of(lon_lat) * Vec2(1, -1);
}

void GeoProjection::project(PathDescription& path, GeoSource source, Diagnostics& diagnostics) {
    path.frame = FrameMode::road;
    if (path.points.empty()) {
        return;
    }
    const std::vector<std::size_t> numbers = drop_lost_fixes(path, source, diagnostics);
    std::vector<PathPoint>& points = path.points;
    const Vec2 start(points.front().position);
    note(start);
    const Site origin(origin_.value_or(start));
    const bool is_far = glm::length(origin.plan_of(start)) > far_from_geo_origin;
    const Site centre = is_far ? Site(start) : origin;
    const Vec2 shift = is_far ? origin.plan_of(start) : Vec2(0);
    for (PathPoint& point : points) {
        const Vec2 plan = centre.plan_of(point.position) + shift;
        point.position = from_plan(plan.x, plan.y, point.position.z);
    }
    drop_absurd_elevations(path, source, numbers, diagnostics);
    fill_elevations(points);
}

}  // namespace splinecast
