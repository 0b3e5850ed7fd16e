// The path is sampled evenly, filtered, and made a B-spline. A plain Gaussian would shrink every bend, so what it takes
// away is filtered and put back: Tukey's "twicing".
#include "path/smoothing.hpp"

#include <span>

#include <fmt/core.h>

#include "path/bspline.hpp"
#include "path/filter.hpp"
#include "path/point_checks.hpp"
#include "path/run.hpp"
#include "path/spline.hpp"

namespace splinecast {
namespace {

/// With this many deviations to a wavelength, two passes leave 10% of a wave that long, and 76% of one twice as long.
constexpr double deviations_per_wavelength = 3.5;

constexpr double fewest_samples = 8;

/// The mean over a sample's share of the path, and the B-spline, each pull a sample toward each neighbour by so much.
constexpr double pull_of_sampling = 1.0 / 24 + 1.0 / 6;

struct Stretch {
    double from = 0;
    double step = 0;
    std::size_t steps = 0;
    Beyond beyond = Beyond::opposite;

    [[nodiscard]] std::size_t samples() const { return steps + (beyond == Beyond::ring ? 0 : 1); }
    [[nodiscard]] double distance(std::size_t sample) const { return from + step * static_cast<double>(sample); }
};

/// Each is a mean over its share of the path, so that wiggles shorter than a step cannot pass for long ones.
std::vector<Vec3> take_samples(const Spline& spline, const Stretch& stretch) {
    constexpr double looks_per_point = 4;
    const Curve& curve = spline.curve();
    const int looks = static_cast<int>(
        looks_per_point * std::ceil(stretch.step * static_cast<double>(spline.point_count()) / curve.length()));
    std::vector<Vec3> samples;
    for (std::size_t i = 0; i < stretch.samples(); ++i) {
        const Vec3 middle = curve.position(curve.locate(stretch.distance(i)));
        const bool is_end = stretch.beyond != Beyond::ring && (i == 0 || i == stretch.steps);
        Vec3 sum(0);
        for (int look = 0; look < looks && !is_end; ++look) {
            sum += curve.position(curve.locate(stretch.distance(i) + stretch.step * ((look + 0.5) / looks - 0.5))) -
                   middle;
        }
        samples.push_back(middle + sum / static_cast<double>(looks));
    }
    return samples;
}

std::pair<Vec3, Vec3> neighbours(const std::vector<Vec3>& samples, std::size_t index, Beyond beyond) {
    const auto at = static_cast<std::ptrdiff_t>(index);
    return {sample_at(samples, at - 1, beyond), sample_at(samples, at + 1, beyond)};
}

std::vector<Vec3> controls_for(std::vector<Vec3> samples, Beyond beyond) {
    const std::vector<Vec3> once = low_pass(samples, beyond);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const auto [before, after] = neighbours(once, i, beyond);
        samples[i] += (samples[i] - once[i]) - ((before - once[i]) + (after - once[i])) * pull_of_sampling;
    }
    return low_pass(samples, beyond);
}

/// A stretch after the first starts at the corner that the last one ended at.
void append_stretch(const Spline& spline, const Stretch& stretch, std::vector<PathPoint>& points) {
    const std::vector<Vec3> controls = controls_for(take_samples(spline, stretch), stretch.beyond);
    for (std::size_t i = 0; i < controls.size(); ++i) {
        PathPoint point = spline.keys_at(stretch.distance(i));
        point.position = controls[i];
        const auto [before, after] = neighbours(controls, i, stretch.beyond);
        point = on_uniform_bspline(point, before, after);
        if (i == 0 && !points.empty()) {
            points.back().out = point.out;
            points.back().corner = true;
        } else {
            points.push_back(point);
        }
    }
}

/// A ring keeps its start, so the stretch that passes it is filtered as one and then turned round to begin there.
void close_at_start(Knots& knots, std::size_t steps_past_start) {
    std::vector<PathPoint>& points = knots.points;
    points.back().out = points.front().out;
    points.back().corner = true;
    points.erase(points.begin());
    const auto moved = static_cast<std::ptrdiff_t>(std::min(steps_past_start + 1, points.size()));
    const double lap_roll = knots.closing_roll.value_or(0);
    std::rotate(points.begin(), points.end() - moved, points.end());
    for (PathPoint& point : std::span(points).first(static_cast<std::size_t>(moved))) {
        point.roll = point.roll ? std::optional(*point.roll - lap_roll) : std::nullopt;
    }
}

Knots smoothed_once(const Knots& knots, double step, const std::string& file) {
    const Spline spline(knots, FrameMode::level, {.corner_angle = full_turn_degrees}, file);
    check_point_count(spline.length() / step + fewest_samples * static_cast<double>(spline.corners().size()), file);
    const bool is_ring = knots.closed && spline.corners().empty();
    const double lap_roll = degrees(spline.at(spline.length()).roll - spline.at(0).roll);
    Knots result{.closed = knots.closed, .closing_roll = whole_turns(lap_roll)};
    Stretch stretch;
    for (const Run& run : split_run({0, spline.length(), knots.closed}, spline.corners(), spline.length())) {
        const double steps = std::max(fewest_samples, std::ceil(run.length() / step));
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

Knots smoothed(Knots knots, double wavelength, const std::string& file) {
    if (const double length = curve_through(knots, file).length(); knots.closed && wavelength > length / 2) {
        throw Error(
            {file},
            fmt::format("smoothing over {} m would shrink away a ring that is {:.6g} m round; use a smaller --smooth",
                        wavelength, length));
    }
    // A recorder that stood still leaves metres of jitter in one place, and one pass makes that a sharp bend. The
    // second pass measures along the clean line, and eases it.
    for (int pass = 0; pass < 2; ++pass) {
        knots = smoothed_once(knots, wavelength / deviations_per_wavelength / filter_deviation, file);
    }
    return knots;
}

}  // namespace splinecast
