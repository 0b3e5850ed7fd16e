// The ground is sampled wherever it may crease, and between those places until it is straight. The samples are then
// thinned as in Douglas and Peucker, 1973.
#include "path/drape/heights.hpp"

#include <atomic>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "path/curve/channel.hpp"
#include "path/curve/filter.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

// Fractions of the tolerance that each stage may use. They add up to less than 1.
constexpr double sampling_share = 0.1;
constexpr double thinning_share = 0.3;
constexpr double rounding_off_share = 0.2;  // For each end of a leg.

/// A cliff becomes a ramp of about this slope, so that an upright mesh still has a direction to face.
constexpr double cliff_slope = 250;

/// A sharper crease than this is never rounded off.
constexpr double sharpest_rounded = radians(10);

/// Thinning can take quadratic time, so it is given no more samples at once.
constexpr std::size_t thinning_window = 1024;

void check_height_count(double count) {
    if (!(count <= limits::path_points)) {
        throw Error(fmt::format(
            "following the ground would take {:.10g} points or more, past the limit of {}; use a larger --tolerance",
            count, limits::path_points));
    }
}

bool is_off(const Height& sample) {
    return std::isnan(sample.value);
}

double miss_of(const Height& start, const Height& inner, const Height& end) {
    const double share = (inner.distance - start.distance) / (end.distance - start.distance);
    return std::abs(inner.value - std::lerp(start.value, end.value, share));
}

/// The index of the inner sample that matters most: one beside the ground's edge, or else the furthest from straight. 0
/// if none do.
std::size_t most_needed(std::span<const Height> samples, double tolerance) {
    std::size_t worst = 0;
    for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
        if (is_off(samples[i]) != is_off(samples[i - 1]) || is_off(samples[i]) != is_off(samples[i + 1])) {
            return i;
        }
        if (const double miss = miss_of(samples.front(), samples[i], samples.back()); miss > tolerance) {
            tolerance = miss;
            worst = i;
        }
    }
    return worst;
}

/// Appends to `kept` the samples that are needed to stay within the tolerance, leaving out the first.
void thin(std::span<const Height> samples, double tolerance, std::vector<Height>& kept) {
    const std::size_t worst = samples.size() > thinning_window ? samples.size() / 2 : most_needed(samples, tolerance);
    if (worst == 0) {
        kept.push_back(samples.back());
        return;
    }
    thin(samples.first(worst + 1), tolerance, kept);
    thin(samples.subspan(worst), tolerance, kept);
}

/// Which bridge or tunnel a curve is on, at each pace along it.
class DeckLevels {
public:
    DeckLevels(const Curve& plan, const Ground& ground) {
        constexpr double pace = 0.5;
        if (ground.has_decks()) {
            const double paces = std::min<double>(std::ceil(plan.length() / pace), limits::path_points);
            std::vector<Vec2> walk(static_cast<std::size_t>(paces) + 1);
            step_ = plan.length() / paces;
            parallel_for(walk.size(), [&](std::size_t i) {
                walk[i] = in_plan(plan.position(plan.locate(step_ * static_cast<double>(i))));
            });
            levels_ = ground.decks_along(walk);
        }
    }

    /// The deck's height near that distance, or NaN if the curve is on none.
    [[nodiscard]] double at(double distance) const {
        if (levels_.empty()) {
            return NAN;
        }
        const std::size_t pace = std::min(levels_.size() - 2, static_cast<std::size_t>(distance / step_));
        return std::fmax(levels_[pace], levels_[pace + 1]);
    }

private:
    double step_ = 0;
    std::vector<double> levels_;
};

struct GroundSampler {
    const Curve& plan;
    const Ground& ground;
    double tolerance;
    DeckLevels decks{plan, ground};

    [[nodiscard]] Vec2 place(double distance) const { return in_plan(plan.position(plan.locate(distance))); }

    /// The ground's height at a distance along the curve. Off the ground its value is NaN.
    [[nodiscard]] Height sample(double distance) const {
        const double deck = decks.at(distance);
        return {distance, std::isnan(deck) ? ground.height(place(distance))
                                           : ground.nearest(place(distance), deck).value_or(Ground::Spot{NAN}).height};
    }

    void extend_to(const Height& end, std::vector<Height>& samples) const {
        const Height start = samples.back();
        const double run = end.distance - start.distance;
        if (run > tolerance / 2 && !(run * cliff_slope < std::abs(end.value - start.value))) {
            const Height middle = sample(start.distance + run / 2);
            const bool is_all_off = is_off(start) && is_off(middle) && is_off(end);
            if (!is_all_off && !(miss_of(start, middle, end) <= sampling_share * tolerance)) {
                extend_to(middle, samples);
                extend_to(end, samples);
                return;
            }
        }
        samples.push_back(end);
    }

    /// How many chords stand for one of the curve's steps.
    [[nodiscard]] double chords_in(std::size_t step) const {
        constexpr double sag_per_turn = 0.25;  // Twice an arc's, since the curvature need not be even.
        const CurvePlace start = plan.step_start(step);
        const CurvePlace end = plan.step_end(step);
        const Vec3 chord = plan.position(end) - plan.position(start);
        const double turn = angle_between(plan.tangent(start), chord) + angle_between(chord, plan.tangent(end));
        return std::floor(std::sqrt(glm::length(chord) * turn * sag_per_turn / (sampling_share * tolerance))) + 1;
    }

    /// The thinned samples over one of the curve's steps, leaving out the one at the step's start.
    [[nodiscard]] std::vector<Height> heights_in(std::size_t step) const {
        const double from = plan.step_distances()[step];
        const double to = plan.step_distances()[step + 1];
        const double least_gap = sampling_share * tolerance;
        const double chords = chords_in(step);
        std::vector<Height> samples{sample(from)};
        for (int chord = 1; chord <= chords; ++chord) {
            const double start = samples.back().distance;
            const double end = std::lerp(from, to, chord / chords);
            for (const double share : ground.creases(place(start), place(end))) {
                if (const double distance = std::lerp(start, end, share);
                    distance > samples.back().distance + least_gap && distance < end - least_gap) {
                    extend_to(sample(distance), samples);
                }
            }
            extend_to(sample(end), samples);
        }
        std::vector<Height> kept;
        if (to > from) {
            thin(samples, thinning_share * tolerance, kept);
        }
        return kept;
    }
};

std::vector<Height> sample_ground(const GroundSampler& sampler) {
    double chords = 0;
    std::vector<std::vector<Height>> steps(sampler.plan.step_count());
    for (std::size_t step = 0; step < steps.size(); ++step) {
        chords += sampler.chords_in(step) - 1;
    }
    check_height_count(chords);
    std::atomic<std::size_t> count{0};
    parallel_for(steps.size(), [&](std::size_t step) {
        steps[step] = sampler.heights_in(step);
        check_height_count(
            static_cast<double>(count += steps[step].size() - std::min<std::size_t>(1, steps[step].size())));
    });
    std::vector<Height> samples{sampler.sample(0)};
    for (const std::vector<Height>& own : steps) {
        samples.insert(samples.end(), own.begin(), own.end());
    }
    return samples;
}

std::vector<Interval> find_off_ground(const std::vector<Height>& samples) {
    std::vector<Interval> runs;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (is_off(samples[i])) {
            if (i == 0 || !is_off(samples[i - 1])) {
                runs.push_back({samples[i == 0 ? 0 : i - 1].distance});
            }
            runs.back().to = samples[std::min(i + 1, samples.size() - 1)].distance;
        }
    }
    return runs;
}

void extend_to_ends(const Curve& plan, std::vector<Height>& heights) {
    const Height first = heights.front();
    const Height last = heights.back();
    const double apart = first.distance + plan.length() - last.distance;
    const double at_seam = apart > 0 ? std::lerp(first.value, last.value, first.distance / apart) : first.value;
    if (first.distance > 0) {
        heights.insert(heights.begin(), {0, plan.closed() ? at_seam : first.value});
    }
    if (last.distance < plan.length()) {
        heights.push_back({plan.length(), plan.closed() ? at_seam : last.value});
    }
}

/// Gives both sides of a joint the slope of the parabola through it and its neighbours, if the legs can bear that.
void round_off(Height& arriving, Height& leaving, double run_before, double run_after, double tolerance) {
    constexpr double bulge_per_slope = 4.0 / 27;  // A cubic's bulge per metre, per unit change in one end's slope.
    const double before = arriving.slope_before;
    const double after = leaving.slope_after;
    const double slope = std::lerp(before, after, run_before / (run_before + run_after));
    const double bulge =
        bulge_per_slope * std::max(std::abs(slope - before) * run_before, std::abs(slope - after) * run_after);
    if (bulge <= rounding_off_share * tolerance && std::abs(std::atan(after) - std::atan(before)) <= sharpest_rounded) {
        arriving.slope_before = leaving.slope_after = slope;
    }
}

void set_slopes(std::vector<Height>& heights, bool closed, double tolerance) {
    const auto run = [&](std::size_t leg) { return heights[leg + 1].distance - heights[leg].distance; };
    const std::size_t legs = heights.size() - 1;
    for (std::size_t i = 0; i < legs; ++i) {
        heights[i].slope_after = heights[i + 1].slope_before = (heights[i + 1].value - heights[i].value) / run(i);
    }
    for (std::size_t i = closed ? 0 : 1; i < legs; ++i) {
        const std::size_t arriving = i == 0 ? legs : i;
        round_off(heights[arriving], heights[i], run(arriving - 1), run(i), tolerance);
    }
}

}  // namespace

GroundHeights ground_heights(const Curve& plan, const Ground& ground, double tolerance) {
    GroundHeights result{sample_ground({plan, ground, tolerance})};
    result.off_ground = find_off_ground(result.heights);
    std::erase_if(result.heights, is_off);
    if (!result.heights.empty()) {
        extend_to_ends(plan, result.heights);
        set_slopes(result.heights, plan.closed(), tolerance);
    }
    return result;
}

std::vector<Height> smoothed_heights(const std::vector<Height>& heights, bool closed, double wavelength) {
    const double length = heights.back().distance;
    const double steps = std::max(fewest_filtered, std::ceil(length / filter_step(wavelength)));
    check_height_count(steps);
    const Beyond beyond = closed ? Beyond::ring : Beyond::opposite;
    const auto position = [&](double distance) {
        return Vec3(height_at(heights, distance < 0 ? distance + length : distance).value);
    };
    const FilterStretch stretch{0, length / steps, static_cast<std::size_t>(steps), beyond};
    const std::vector<Vec3> controls =
        filtered_controls(position, stretch, static_cast<double>(heights.size()) / length);
    std::vector<Height> result;
    for (std::ptrdiff_t i = 0; i <= static_cast<std::ptrdiff_t>(steps); ++i) {
        const double before = sample_at(controls, i - 1, beyond).x;
        const double after = sample_at(controls, i + 1, beyond).x;
        const double slope = (after - before) / (2 * stretch.step);
        result.push_back({std::lerp(0, length, static_cast<double>(i) / steps),
                          (before + 4 * sample_at(controls, i, beyond).x + after) / (2 + 4), slope, slope});
    }
    return result;
}

Height height_at(const std::vector<Height>& heights, double distance) {
    const auto next = std::ranges::lower_bound(heights.begin(), heights.end() - 1, distance, {}, &Height::distance);
    if (next->distance <= distance || next == heights.begin()) {
        return *next;
    }
    const Height& a = *(next - 1);
    const Channel::Sample at = Channel::between({a.distance, a.value, a.slope_after},
                                                {next->distance, next->value, next->slope_before}, distance);
    return {distance, at.value, at.rate, at.rate};
}

}  // namespace splinecast
