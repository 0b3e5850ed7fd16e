#include "path/edit/edits.hpp"

#include <fmt/core.h>

#include "path/edit/baking.hpp"
#include "path/points/resolving.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {
namespace {

/// The indices of the points that merge into one knot with point `index`, in the order of travel: repeats, and a last
/// point that closes the path.
std::vector<std::size_t> twins_of(const Draft& draft, std::size_t index) {
    const std::size_t count = draft.path.points.size();
    if (index >= count) {
        throw Error({draft.path.file},
                    count == 0 ? fmt::format("there is no point {}: the file has no points; add one first", index)
                               : fmt::format("there is no point {}; give an index from 0 to {}", index, count - 1));
    }
    const std::vector<std::size_t> numbers = knot_numbers(draft.path);
    const bool joins_ends = ends_on_its_start(draft.path) && (numbers[index] == 0 || numbers[index] == numbers.back());
    std::vector<std::size_t> twins;
    for (const std::size_t wanted :
         joins_ends ? std::vector<std::size_t>{numbers.back(), 0} : std::vector{numbers[index]}) {
        for (auto same = std::ranges::lower_bound(numbers, wanted); same != numbers.end() && *same == wanted; ++same) {
            twins.push_back(static_cast<std::size_t>(same - numbers.begin()));
        }
    }
    return twins;
}

void set_handles(Draft& draft, std::size_t index, const std::optional<Vec3>& in, const std::optional<Vec3>& out) {
    const std::vector<std::size_t> twins = twins_of(draft, index);
    const bool automatic = in == Vec3(0) && out == Vec3(0) &&
                           (draft.path.interpolation == Interpolation::linear || draft.path.points[index].corner);
    for (const std::size_t twin : twins) {
        draft.path.points[twin].in = twin == twins.front() && !automatic ? in : std::nullopt;
        draft.path.points[twin].out = twin == twins.back() && !automatic ? out : std::nullopt;
    }
}

/// Stores the knot's handles on point `index`. An open end's zero outer handle is left unset, so that it mirrors the
/// inner one if the path is ever extended.
void keep_handles(Draft& draft, std::size_t index, PathPoint knot) {
    const std::vector<std::size_t> numbers = knot_numbers(draft.path);
    if (!draft.path.closed && !ends_on_its_start(draft.path) && knot.in != knot.out) {
        knot.in = numbers[index] == 0 && knot.in == Vec3(0) ? std::nullopt : knot.in;
        knot.out = numbers[index] == numbers.back() && knot.out == Vec3(0) ? std::nullopt : knot.out;
    }
    set_handles(draft, index, knot.in, knot.out);
}

/// A last point that repeats the first gives way to `closed`, so that the path's ends can change.
Draft without_closing_point(Draft draft) {
    draft = with_controls_as_handles(std::move(draft));
    if (!ends_on_its_start(draft.path) || draft.path.points.back().time) {
        return draft;
    }
    const std::vector<std::size_t> twins = twins_of(draft, 0);
    std::vector<PathPoint>& points = draft.path.points;
    points.front().in = points[twins.front()].in ? points[twins.front()].in : points.front().in;
    while (points.size() > twins.front()) {
        add_names(points.front(), points.back().names);
        draft.erase(points.size() - 1);
    }
    draft.path.closed = true;
    return draft;
}

/// Track pieces that start from the origin get a point there, so that something can come before them.
Draft with_a_first_point(Draft draft) {
    if (draft.path.points.empty() && !draft.path.pieces.empty()) {
        draft.insert(0, {.out = resolve_knots(draft.path, false).points.front().out});
    }
    return draft;
}

Draft with_end_points(Draft draft) {
    return without_closing_point(draft.path.pieces.empty() ? std::move(draft) : as_plain_points(std::move(draft)));
}

/// The index of the knot that starts the span in which a distance lies.
std::size_t span_at(const Spline& spline, double distance, const std::string& file) {
    constexpr double same_distance = 1e-6;
    const std::vector<double>& knots = spline.curve().knot_distances();
    const auto next = std::ranges::lower_bound(knots, distance - same_distance);
    if (distance < 0 || next == knots.end()) {
        throw Error({file}, fmt::format("{} m is not on the path; give a distance between 0 and {:.6f}", distance,
                                        spline.length()));
    }
    if (*next <= distance + same_distance) {
        throw Error({file},
                    fmt::format("there is already a point at {} m; give a distance between two points", distance));
    }
    return static_cast<std::size_t>(next - knots.begin() - 1);
}

void turn_round(PathPoint& point, double time_sum) {
    std::swap(point.in, point.out);
    if (point.width) {
        point.width = Vec2(point.width->y, point.width->x);
    }
    if (point.time) {
        point.time = time_sum - *point.time;
    }
}

/// What was a track piece still starts at its name when it is travelled the other way.
void swap_named_ends(std::vector<PathPoint>& points) {
    std::map<std::string, std::string*> names;
    for (PathPoint& point : points) {
        for (std::string& name : point.names) {
            names.emplace(name, &name);
        }
    }
    for (const auto& [name, start] : names) {
        if (const auto end = names.find(name + std::string(end_suffix)); end != names.end()) {
            std::swap(*start, *end->second);
        }
    }
}

/// A point with no roll takes it from the one before, so on the reversed path it may need its own.
void give_rolls(std::vector<PathPoint>& points, const std::vector<double>& rolls) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i].roll || rolls[i] != whole_turns(i == 0 ? 0 : rolls[i - 1])) {
            points[i].roll = rolls[i];
        }
    }
}

/// Rolls the reversed draft so that its frames match those of `forward`. A frame starts upright, so a path that ends
/// upside down or leaning would otherwise come back with another side up.
void match_frames(const Path& forward, Draft& draft) {
    constexpr double same_angle = 1e-6;
    const Path backward(draft.path);
    const std::vector<double>& steps = forward.spline().curve().step_distances();
    std::optional<double> common;
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        const double distance = (steps[i] + steps[i + 1]) / 2;
        const Frame frame = backward.frame_at(forward.length() - distance);
        const double turn = degrees(angle_about(frame.forward, frame.up, forward.frame_at(distance).up));
        if (std::abs(std::remainder(turn - common.value_or(turn), full_turn_degrees)) > same_angle) {
            draft.notes.emplace_back(
                "going the other way, its frames lean differently in places; give points an up or a roll to fix them");
            return;
        }
        common = common.value_or(turn);
    }
    if (const double turn = common.value_or(0); std::abs(turn) > same_angle) {
        const std::vector<double> rolls = rolls_of(draft.path.points);
        for (std::size_t i = 0; i < rolls.size(); ++i) {
            draft.path.points[i].roll = rolls[i] + turn;
        }
    }
}

double sum_of_end_times(const std::vector<PathPoint>& points) {
    const auto first = std::ranges::find_if(points, [](const PathPoint& point) { return point.time.has_value(); });
    const auto last = std::ranges::find_if(points.rbegin(), points.rend(),
                                           [](const PathPoint& point) { return point.time.has_value(); });
    return first == points.end() ? 0 : first->time.value_or(0) + last->time.value_or(0);
}

}  // namespace

PathPoint knot_at(const PathDescription& path, std::size_t index) {
    const Knots knots = resolve_knots(path, std::nullopt);
    return knots.points[knot_numbers(path)[index] % knots.points.size()];
}

Draft edits::append(Draft draft, const Vec3& position) {
    draft = with_end_points(std::move(draft));
    draft.insert(draft.path.points.size(), {position});
    return draft;
}

Draft edits::prepend(Draft draft, const Vec3& position) {
    draft = with_a_first_point(without_closing_point(std::move(draft)));
    draft.insert(0, {position});
    return draft;
}

Draft edits::move(Draft draft, std::size_t index, const Vec3& position) {
    return move_together(std::move(draft), {{index, position}});
}

Draft edits::move_together(Draft draft, const std::map<std::size_t, Vec3>& positions) {
    draft = with_controls_as_handles(std::move(draft));
    std::vector<PathPoint> moved = draft.path.points;
    for (const auto& [index, position] : positions) {
        for (const std::size_t twin : twins_of(draft, index)) {
            moved[twin].position = position;
        }
    }
    draft.path.points = std::move(moved);
    return draft;
}

Draft edits::drag_handle(Draft draft, std::size_t index, HandleSide side, const Vec3& handle) {
    draft = with_controls_as_handles(std::move(draft));
    twins_of(draft, index);
    PathPoint knot = knot_at(draft.path, index);
    std::optional<Vec3>& opposite = side == HandleSide::in ? knot.out : knot.in;
    (side == HandleSide::in ? knot.in : knot.out) = handle;
    if (!knot.corner && handle != Vec3(0)) {
        opposite = glm::normalize(handle) * -glm::length(opposite.value_or(Vec3(0)));
    }
    keep_handles(draft, index, knot);
    return draft;
}

Draft edits::insert(Draft draft, double distance) {
    draft = with_controls_as_handles(std::move(draft));
    Knots knots = resolve_knots(draft.path, std::nullopt);
    const Spline spline(knots, draft.path.frame, {}, draft.path.file);
    const std::size_t span = span_at(spline, distance, draft.path.file);
    const std::vector<std::size_t> numbers = knot_numbers(draft.path);
    const auto place = static_cast<std::size_t>(std::ranges::upper_bound(numbers, span) - numbers.begin());
    if (draft.path.interpolation == Interpolation::bspline || (!draft.path.pieces.empty() && place == numbers.size())) {
        return insert(as_plain_points(std::move(draft)), distance);
    }
    PathPoint& from = knots.points[span];
    PathPoint& to = knots.points[(span + 1) % knots.points.size()];
    PathPoint point = split_span(from, to, distance - spline.curve().knot_distances()[span]);
    const PathPoint keys = spline.keys_at(distance);
    point.roll = from.roll || to.roll || knots.closing_roll ? keys.roll : std::nullopt;
    point.scale = from.scale || to.scale ? keys.scale : std::nullopt;
    draft.insert(place, point);
    // Automatic handles would change with their new neighbour, so all three points get their own.
    keep_handles(draft, place - 1, from);
    keep_handles(draft, place, point);
    keep_handles(draft, (place + 1) % draft.path.points.size(), to);
    return draft;
}

Draft edits::remove(Draft draft, std::size_t index) {
    draft = with_controls_as_handles(std::move(draft));
    std::vector<std::size_t> twins = twins_of(draft, index);
    draft.path.closed = draft.path.closed || (ends_on_its_start(draft.path) && twins.front() > twins.back());
    std::ranges::sort(twins, std::greater());
    for (const std::size_t twin : twins) {
        draft.erase(twin);
    }
    return draft;
}

Draft edits::make_corner(Draft draft, std::size_t index) {
    draft = with_controls_as_handles(std::move(draft));
    twins_of(draft, index);
    draft.path.points[index].corner = true;
    if (draft.path.points[index].in || draft.path.points[index].out) {
        draft.notes.push_back(fmt::format(
            "point {0} keeps its own handles, which now move apart; handle {0} out 0,0,0 removes one", index));
    }
    return draft;
}

Draft edits::make_smooth(Draft draft, std::size_t index) {
    draft = with_controls_as_handles(std::move(draft));
    bool has_own = false;
    for (const std::size_t twin : twins_of(draft, index)) {
        draft.path.points[twin].corner = false;
        has_own = has_own || draft.path.points[twin].in || draft.path.points[twin].out;
    }
    const PathPoint knot = knot_at(draft.path, index);
    const Vec3 in = knot.in.value_or(Vec3(0));
    const Vec3 out = knot.out.value_or(Vec3(0));
    const Vec3 along = unit_or(unit_or(out, Vec3(0)) - unit_or(in, Vec3(0)), Vec3(0));
    if (has_own && in != Vec3(0) && out != Vec3(0) && along != Vec3(0)) {
        set_handles(draft, index, along * -glm::length(in), along * glm::length(out));
        return draft;
    }
    set_handles(draft, index, std::nullopt, std::nullopt);
    if (draft.path.interpolation == Interpolation::linear) {
        PathDescription curved = draft.path;
        curved.interpolation = Interpolation::smooth;
        keep_handles(draft, index, knot_at(curved, index));
    }
    return draft;
}

Draft edits::reverse(Draft draft) {
    const Path forward(draft.path);
    draft = draft.path.pieces.empty() ? with_controls_as_handles(std::move(draft)) : as_plain_points(std::move(draft));
    std::vector<PathPoint>& points = draft.path.points;
    std::vector<double> rolls = rolls_of(points);
    const bool needs_closing = draft.path.closed && points.size() > 1 && !ends_on_its_start(draft.path);
    const double lap_roll = needs_closing ? whole_turns(rolls.back() - rolls.front()) : 0;
    const double time_sum = sum_of_end_times(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        turn_round(points[i], time_sum);
        rolls[i] = (i == 0 ? 0 : lap_roll) - rolls[i];
    }
    const std::ptrdiff_t kept = needs_closing && !points.front().time ? 1 : 0;
    std::reverse(points.begin() + kept, points.end());
    std::reverse(rolls.begin() + kept, rolls.end());
    std::reverse(draft.sources.begin() + kept, draft.sources.end());
    give_rolls(points, rolls);
    swap_named_ends(points);
    if (kept > 0 && whole_turns(rolls.back() - rolls.front()) != lap_roll) {
        draft.insert(points.size(), {.position = points.front().position, .roll = rolls.front() + lap_roll});
    }
    match_frames(forward, draft);
    return draft;
}

Draft edits::close(Draft draft) {
    draft.path.closed = true;
    return draft;
}

Draft edits::open(Draft draft) {
    draft = without_closing_point(std::move(draft));
    draft.path.closed = false;
    if (resolve_knots(draft.path, std::nullopt).closed) {
        throw Error({draft.path.file},
                    "the pieces end where the path starts, which closes it; remove or shorten the last piece");
    }
    return draft;
}

Draft edits::add_piece(Draft draft, const TrackPiece& piece) {
    draft = ends_on_its_start(draft.path) ? without_closing_point(std::move(draft)) : std::move(draft);
    draft.path.pieces.push_back(piece);
    return draft;
}

}  // namespace splinecast
