// The path is sampled evenly, filtered, and made a B-spline.
#include "path/spline/smoothing.hpp"

#include <span>

#include <fmt/core.h>

#include "path/curve/filter.hpp"
#include "path/curve/interval.hpp"
#include "path/points/bspline.hpp"
#include "path/points/landmarks.hpp"
#include "path/points/point_checks.hpp"
#include "path/points/stops.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {
namespace {

/// Appends the smoothed points of one stretch. Each after the first starts at the corner that the previous one ended
/// at.
void append_stretch(const Spline& spline, const FilterStretch& stretch, std::vector<PathPoint>& points) {
    const Curve& curve = spline.curve();
    const std::vector<Vec3> controls =
        filtered_controls([&](double distance) { return curve.position(curve.locate(distance)); }, stretch,
                          static_cast<double>(spline.point_count()) / curve.length());
    for (std::size_t i = 0; i < controls.size(); ++i) {
        PathPoint point = spline.keys_at(stretch.distance(i));
        point.position = controls[i];
        const auto at = static_cast<std::ptrdiff_t>(i);
        point = on_uniform_bspline(point, sample_at(controls, at - 1, stretch.beyond),
                                   sample_at(controls, at + 1, stretch.beyond));
        if (i == 0 && !points.empty()) {
            points.back().out = point.out;
            points.back().corner = true;
        } else {
            points.push_back(point);
        }
    }
}

/// A ring keeps its start, so the stretch that passes it is filtered as one and then the points are rotated to begin
/// there.
void close_at_start(Knots& knots, std::size_t steps_past_start) {
    std::vector<PathPoint>& points = knots.points;
    points.back().out = points.front().out;
    points.back().corner = true;
    points.erase(points.begin());
    const auto moved = static_cast<std::ptrdiff_t>(std::min(steps_past_start + 1, points.size()));
    const double lap_roll = knots.closing_roll.value_or(0);
    std::ranges::rotate(points, points.end() - moved);
    for (PathPoint& point : std::span(points).first(static_cast<std::size_t>(moved))) {
        point.roll = point.roll ? std::optional(*point.roll - lap_roll) : std::nullopt;
    }
}

Knots smoothed_once(const Knots& knots, double step, FrameMode mode, const std::string& file) {
    const Spline spline(knots, mode, {.corner_angle = full_turn_degrees}, file);
    check_point_count(spline.length() / step + fewest_filtered * static_cast<double>(spline.corners().size()), file,
                      "use a larger --smooth");
    const bool is_ring = knots.closed && spline.corners().empty();
    const double lap_roll = degrees(spline.at(spline.length()).roll - spline.at(0).roll);
    Knots result{.closed = knots.closed, .closing_roll = whole_turns(lap_roll)};
    FilterStretch stretch;
    for (const Interval& run : split_run({0, spline.length(), knots.closed}, spline.corners(), spline.length())) {
        const double steps = std::max(fewest_filtered, std::ceil(run.length() / step));
        stretch = {run.from, run.length() / steps, static_cast<std::size_t>(steps),
                   is_ring ? Beyond::ring : Beyond::opposite};
        append_stretch(spline, stretch, result.points);
    }
    if (knots.closed && !is_ring) {
        close_at_start(result, static_cast<std::size_t>(std::llround(spline.corners().front() / stretch.step)));
    }
    result.closing_roll =
        knots.closed ? std::optional(whole_turns(lap_roll) + result.points.front().roll.value_or(0)) : std::nullopt;
    return result;
}

}  // namespace

Knots smoothed(Knots knots, double wavelength, FrameMode mode, const std::string& file) {
    const Curve rough = curve_through(knots, file);
    const auto landmarks = std::make_shared<const Landmarks>(knots, rough, wavelength);
    if (const double length = rough.length(); knots.closed && wavelength > length / 2) {
        throw Error(
            {file},
            fmt::format("smoothing over {} m would shrink away a ring that is {:.6g} m round; use a smaller --smooth",
                        wavelength, length));
    }
    knots.fitted.clear();
    knots = without_stops(std::move(knots), wavelength / 2, mode == FrameMode::road);
    // Jitter makes the path longer than the ground that it covers, and one pass can make that a sharp bend. The second
    // pass measures along the clean curve, and eases it.
    for (int pass = 0; pass < 2; ++pass) {
        knots = smoothed_once(knots, filter_step(wavelength), mode, file);
    }
    knots.landmarks = landmarks;
    return knots;
}

}  // namespace splinecast
