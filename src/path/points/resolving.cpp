#include "path/points/resolving.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "path/points/bspline.hpp"
#include "path/points/landmarks.hpp"
#include "path/points/pieces.hpp"

namespace splinecast {
namespace {

void mirror_lone_handle(PathPoint& point) {
    if (point.in && !point.out) {
        point.out = -*point.in;
    } else if (point.out && !point.in) {
        point.in = -*point.out;
    }
}

/// Two points in one place are a repeat, unless they are animation keys or their handles draw a loop between them.
bool repeats(const PathPoint& first, const PathPoint& second) {
    if (first.time || second.time || !same_place(first.position, second.position)) {
        return false;
    }
    constexpr double least_sine = 1e-6;
    const Vec3 out = unit_or(first.out.value_or(Vec3(0)), Vec3(0));
    const Vec3 in = unit_or(second.in.value_or(Vec3(0)), Vec3(0));
    return glm::length(glm::cross(out, in)) < least_sine;
}

template <typename Value>
void fill(std::optional<Value>& value, const std::optional<Value>& other) {
    if (!value) {
        value = other;
    }
}

/// One point from two in the same place. It takes what `kept` lacks from the other.
PathPoint merged(PathPoint kept, const PathPoint& arriving, const PathPoint& leaving) {
    kept.in = arriving.in ? arriving.in : leaving.in;
    kept.out = leaving.out ? leaving.out : arriving.out;
    kept.corner = arriving.corner || leaving.corner;
    for (const PathPoint* other : {&arriving, &leaving}) {
        fill(kept.roll, other->roll);
        fill(kept.scale, other->scale);
        fill(kept.width, other->width);
        fill(kept.up, other->up);
        add_names(kept, other->names);
    }
    return kept;
}

void merge_repeats(std::vector<PathPoint>& points) {
    std::size_t count = 0;
    for (const PathPoint& point : points) {
        if (count > 0 && repeats(points[count - 1], point)) {
            points[count - 1] = merged(points[count - 1], points[count - 1], point);
        } else {
            points[count++] = point;
        }
    }
    points.resize(count);
}

/// Animation keys do not close a path by themselves.
bool closes(const PathPoint& first, const PathPoint& last, bool closed) {
    return same_place(first.position, last.position) && (closed || (!first.time && !last.time));
}

void close_if_repeated(Knots& knots) {
    std::vector<PathPoint>& points = knots.points;
    if (points.size() < 2 || !closes(points.front(), points.back(), knots.closed)) {
        return;
    }
    knots.closed = true;
    knots.closing_roll = points.back().roll;
    PathPoint last = points.back();
    if (last.roll) {
        last.roll = std::remainder(*last.roll, full_turn_degrees);
    }
    points.front() = merged(points.front(), last, points.front());
    points.pop_back();
}

/// Centripetal Catmull-Rom handles, from the chords into and out of a point. A zero chord is an end of the path.
std::pair<Vec3, Vec3> smooth_handles(const Vec3& before, const Vec3& after) {
    const double time_before = std::sqrt(glm::length(before));
    const double time_after = std::sqrt(glm::length(after));
    if (time_before == 0 || time_after == 0) {
        return {-before / 3.0, after / 3.0};
    }
    const Vec3 velocity = before / time_before + after / time_after - (before + after) / (time_before + time_after);
    return {-velocity * (time_before / 3), velocity * (time_after / 3)};
}

void add_handles(Knots& knots, Interpolation interpolation) {
    std::vector<PathPoint>& points = knots.points;
    std::ranges::for_each(points, mirror_lone_handle);
    if (interpolation == Interpolation::bspline) {
        resolve_bspline(knots);
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        PathPoint& point = points[i];
        const PathPoint& previous = i > 0 ? points[i - 1] : points[knots.closed ? points.size() - 1 : i];
        const PathPoint& next = i + 1 < points.size() ? points[i + 1] : points[knots.closed ? 0 : i];
        std::pair<Vec3, Vec3> automatic{};
        if (interpolation == Interpolation::smooth && !point.corner) {
            automatic = smooth_handles(point.position - previous.position, next.position - point.position);
        }
        fill(point.in, {automatic.first});
        fill(point.out, {automatic.second});
    }
}

}  // namespace

std::vector<PathPoint> gather_controls(const PathDescription& description, bool closed) {
    const std::vector<PathPoint>& given = description.points;
    if (given.size() % 3 != 1 && (!closed || given.size() % 3 != 0)) {
        throw Error({description.file},
                    fmt::format("bezier interpolation needs 3n + 1 points (4, 7, 10, ...), but there "
                                "are {}; give two controls between each two ends",
                                given.size()));
    }
    std::vector<PathPoint> points;
    for (std::size_t i = 0; i < given.size(); i += 3) {
        PathPoint point = given[i];
        if (i > 0 || given.size() % 3 == 0) {
            fill(point.in, {given[(i == 0 ? given.size() : i) - 1].position - point.position});
        }
        if (i + 1 < given.size()) {
            fill(point.out, {given[i + 1].position - point.position});
        }
        points.push_back(point);
    }
    return points;
}

Knots resolve_knots(PathDescription description, std::optional<bool> closed) {
    if (!description.pieces.empty()) {
        PathDescription points = description;
        points.pieces.clear();
        Knots knots = with_pieces(resolve_knots(std::move(points), false), description, closed);
        knots.linear_roll = description.linear_roll;
        return knots;
    }
    Knots knots{.closed = closed.value_or(description.closed), .linear_roll = description.linear_roll};
    if (description.points.empty()) {
        return knots;
    }
    knots.points = description.interpolation == Interpolation::bezier ? gather_controls(description, knots.closed)
                                                                      : std::move(description.points);
    merge_repeats(knots.points);
    if (closed.value_or(true)) {
        close_if_repeated(knots);
    }
    for (const PathPoint& point : knots.points) {
        knots.given_handles.add_each(point.in, point.out);
    }
    add_handles(knots, description.interpolation);
    return knots;
}

std::vector<std::size_t> knot_numbers(const PathDescription& description) {
    std::vector<std::size_t> numbers(description.points.size());
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        numbers[i] = numbers[i - 1] + (repeats(description.points[i - 1], description.points[i]) ? 0 : 1);
    }
    return numbers;
}

bool ends_on_its_start(const PathDescription& description) {
    const std::vector<PathPoint>& points = description.points;
    return description.pieces.empty() && !points.empty() && closes(points.front(), points.back(), description.closed) &&
           knot_numbers(description).back() > 0;
}

}  // namespace splinecast
