#include "path/edit/baking.hpp"

#include <functional>
#include <utility>

#include "core/roots.hpp"
#include "path/frames/banking.hpp"
#include "path/points/resolving.hpp"
#include "path/spline/shaping.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {
namespace {

using NamedPlaces = std::function<std::vector<double>(const std::string& name, const Curve& curve)>;

/// Gives each name to the knots that are nearest to its places, since a file can name only its points.
void pin_names(Knots& knots, const std::vector<std::string>& names, const NamedPlaces& places_of) {
    if (names.empty()) {
        return;
    }
    const Curve curve = curve_through(knots, {});
    const std::vector<double>& stops = curve.knot_distances();
    for (const std::string& name : names) {
        for (const double distance : places_of(name, curve)) {
            auto knot = std::lower_bound(stops.begin() + 1, stops.end() - 1, distance);
            knot -= distance - *(knot - 1) < *knot - distance ? 1 : 0;
            add_names(knots.points[static_cast<std::size_t>(knot - stops.begin()) % knots.points.size()], {name});
        }
    }
}

/// Replaces the draft's points and track pieces with `knots`. The caller must set the new points' `sources`.
void take_knots(Draft& draft, Knots knots) {
    if (const std::shared_ptr<const Landmarks> before = knots.landmarks) {
        pin_names(knots, before->names(), std::bind_front(&Landmarks::named, before));
    }
    if (const std::vector<double> rolls = rolls_of(knots.points);
        knots.closed && knots.closing_roll &&
        whole_turns(*knots.closing_roll - rolls.front()) != whole_turns(rolls.back() - rolls.front())) {
        knots.points.push_back({.position = knots.points.front().position, .roll = knots.closing_roll});
    }
    const bool is_unrolled =
        std::ranges::all_of(knots.points, [](const PathPoint& point) { return point.roll.value_or(0) == 0; });
    for (PathPoint& point : knots.points) {
        point.roll = is_unrolled ? std::nullopt : point.roll;
    }
    draft.path.points = std::move(knots.points);
    draft.path.pieces.clear();
    draft.path.closed = knots.closed;
    draft.path.interpolation = Interpolation::smooth;
    draft.sources.resize(draft.path.points.size());
}

/// Writes the options' roll and banking into the knots. Roll is stored only at points, so banking that varies between
/// them needs extra points.
Knots with_roll_baked(Knots knots, const PathDescription& path, const PathOptions& options) {
    const Spline spline(knots, path.frame, options, path.file);
    const double step = options.bank_speed > 0 ? banking_step(spline.length(), options.bank_speed) : infinity;
    const std::vector<double>& distances = spline.curve().knot_distances();
    std::vector<PathPoint> points;
    for (std::size_t i = 0; i < knots.points.size(); ++i) {
        points.push_back(knots.points[i]);
        points.back().roll = spline.keys_at(distances[i]).roll;
        const double length = i + 1 < distances.size() ? distances[i + 1] - distances[i] : 0;
        const double parts = std::ceil(length / step);
        for (int part = 1; part < parts; ++part) {
            PathPoint point = split_span(points.back(), knots.points[(i + 1) % knots.points.size()], length / parts);
            const PathPoint keys = spline.keys_at(distances[i] + length * part / parts);
            point.roll = keys.roll;
            point.scale = keys.scale;
            points.push_back(point);
        }
    }
    points.front().in = knots.points.front().in;
    return {std::move(points), knots.closed, spline.keys_at(spline.length()).roll, false, {}, knots.landmarks};
}

}  // namespace

PathPoint split_span(PathPoint& from, PathPoint& to, double distance) {
    const Cubic span{from.position, from.out.value_or(Vec3(0)), to.in.value_or(Vec3(0)), to.position};
    if (span.out == Vec3(0) && span.in == Vec3(0)) {
        return {span.start + glm::normalize(span.end - span.start) * distance, Vec3(0), Vec3(0)};
    }
    const auto [first, second] =
        span.split(bisect([&](double t) { return Curve({span.split(t).first}, false).length() - distance; }, 0, 1));
    from.out = first.out;
    to.in = second.in;
    return {first.end, first.in, second.out};
}

Draft with_controls_as_handles(Draft draft) {
    if (draft.path.interpolation != Interpolation::bezier || draft.path.points.empty()) {
        return draft;
    }
    draft.path.points = gather_controls(draft.path, draft.path.closed && draft.path.pieces.empty());
    draft.path.interpolation = Interpolation::smooth;
    for (std::size_t i = 0; i < draft.path.points.size(); ++i) {
        draft.sources[i] = draft.sources[3 * i];
    }
    draft.sources.resize(draft.path.points.size());
    draft.notes.emplace_back("the bezier controls are now handles, and an index counts only the points on the curve");
    return draft;
}

Draft as_plain_points(Draft draft) {
    draft = with_controls_as_handles(std::move(draft));
    if (draft.path.pieces.empty() && draft.path.interpolation != Interpolation::bspline) {
        return draft;
    }
    draft.notes.push_back(std::string(draft.path.pieces.empty() ? "the bspline controls" : "the pieces") +
                          " are now points with handles, of the same shape");
    const std::vector<std::size_t> numbers = knot_numbers(draft.path);
    std::vector<std::optional<std::size_t>> sources(numbers.empty() ? 0 : numbers.back() + 1);
    for (std::size_t i = numbers.size(); i-- > 0;) {
        sources[numbers[i]] = draft.sources[i];
    }
    draft.sources = std::move(sources);
    take_knots(draft, resolve_knots(draft.path, std::nullopt));
    return draft;
}

Draft with_path_baked(Draft draft, const Path& path) {
    const Spline& spline = path.spline();
    const Curve& curve = spline.curve();
    Knots knots{.closed = path.closed(), .closing_roll = spline.keys_at(path.length()).roll};
    Vec3 arriving = path.closed() ? curve.spans().back().in : Vec3(0);
    for (std::size_t step = 0; step < curve.step_count(); ++step) {
        if (const CurvePlace place = curve.step_start(step); place.t == 0) {
            PathPoint& point = knots.points.emplace_back(spline.keys_at(place.distance));
            point.in = std::exchange(arriving, curve.span_at(place).in);
            point.out = curve.span_at(place).out;
            point.corner = std::ranges::binary_search(path.corners(), place.distance);
        }
    }
    if (!path.closed()) {
        PathPoint& last = knots.points.emplace_back(spline.keys_at(path.length()));
        last.in = arriving;
    }
    pin_names(knots, spline.landmark_names(),
              [&](const std::string& name, const Curve&) { return spline.distances_named(name); });
    draft.sources.clear();
    take_knots(draft, std::move(knots));
    return draft;
}

Draft with_options_baked(Draft draft, const PathOptions& options) {
    draft.path = with_options(std::move(draft.path), options);
    if (options.smooth > 0 || options.bank_speed > 0 || options.roll != 0) {
        draft = as_plain_points(std::move(draft));
        Knots knots = shaped_knots(draft.path, options);
        if (options.bank_speed > 0 || options.roll != 0) {
            knots = with_roll_baked(std::move(knots), draft.path, options);
        }
        if (options.smooth > 0 || knots.points.size() != draft.sources.size()) {
            draft.sources.clear();
        }
        take_knots(draft, std::move(knots));
    }
    if (options.width && !has_width(draft.path)) {
        draft = draft.path.points.empty() ? as_plain_points(std::move(draft)) : std::move(draft);
        if (!draft.path.points.empty()) {
            draft.path.points.front().width = options.width;
        }
    }
    draft.path.closed = options.closed.value_or(draft.path.closed);
    if (options.closed == false && resolve_knots(draft.path, std::nullopt).closed) {
        draft.notes.emplace_back("the path ends where it starts, so it will be read as closed unless --open is given");
    }
    return draft;
}

}  // namespace splinecast
