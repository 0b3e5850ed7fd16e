#include "generate/rigid/spots.hpp"

#include <fmt/core.h>

#include "layout/layer_setup.hpp"
#include "layout/runs.hpp"
#include "layout/variety/stance.hpp"
#include "path/spline/distances.hpp"

namespace splinecast {
namespace {

void add_counted(const Interval& run, std::size_t count, std::vector<Spot>& spots) {
    const std::size_t pieces = run.ring ? count : count - 1;
    if (pieces == 0) {
        spots.push_back({(run.from + run.to) / 2});
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        spots.push_back({std::lerp(run.from, run.to, static_cast<double>(i) / static_cast<double>(pieces)),
                         i == pieces ? Approach::arriving : Approach::leaving});
    }
}

/// Adds spots `spacing` apart along a run. Returns the factor by which the spacing was stretched.
double add_spaced(const Interval& run, double spacing, Fit fit, std::vector<Spot>& spots) {
    constexpr double same_place = 1e-6;
    const double nearest = std::max(1.0, std::round(run.length() / spacing));
    if (fit == Fit::stretch || std::abs(run.length() - nearest * spacing) <= same_place) {
        add_counted(run, static_cast<std::size_t>(nearest) + (run.ring ? 0 : 1), spots);
        return run.length() / nearest / spacing;
    }
    const auto whole = static_cast<std::size_t>(run.length() / spacing);
    for (std::size_t i = 0; i < whole + (run.ring && fit == Fit::whole && whole > 0 ? 0 : 1); ++i) {
        spots.push_back({run.from + static_cast<double>(i) * spacing});
    }
    if (fit == Fit::cut && !run.ring) {
        spots.push_back({run.to, Approach::arriving});
    }
    return 1;
}

/// The place in the route's runs that is nearest to a distance on its line, and the index of that run.
std::pair<Spot, std::size_t> nearest_in_runs(const Route& route, double distance) {
    const double lap = route.line.closed() ? route.line.length() : 0;
    std::pair<Spot, std::size_t> nearest;
    double least_miss = infinity;
    for (const double wanted : {distance, distance + lap, distance - lap}) {
        const auto next = static_cast<std::size_t>(std::ranges::lower_bound(route.runs, wanted, {}, &Interval::to) -
                                                   route.runs.begin());
        for (std::size_t i = next - std::min<std::size_t>(next, 1); i <= next && i < route.runs.size(); ++i) {
            const Interval& run = route.runs[i];
            if (const double inside = std::clamp(wanted, run.from, run.to); std::abs(inside - wanted) < least_miss) {
                least_miss = std::abs(inside - wanted);
                nearest = {{inside, inside == run.to && !run.ring ? Approach::arriving : Approach::leaving}, i};
            }
        }
    }
    return nearest;
}

/// For each run, the spots for the --at distances that are within the range and the rules. One where the line has no
/// room goes to where the line resumes.
std::vector<std::vector<Spot>> named_spots(const Route& route, const PlaceOptions& options, Diagnostics& diagnostics) {
    const Spline& path = route.line.path();
    const Interval range = chosen_range(path, options.layout);
    const Stretches chosen(path.curve(), route.chosen);
    std::vector<Distance> all(options.at.begin(), options.at.end());
    all.insert(all.end(), options.also_at.begin(), options.also_at.end());
    std::vector<std::vector<Spot>> spots(route.runs.size());
    for (const Distance& given : all) {
        double distance = checked_distance(path, given, "--at");
        if (!chosen.holds(distance, typed_rounding)) {
            route.subject.note(
                fmt::format("--at {} is not {}, so it places nothing", as_typed(given),
                            has_rules(options.layout) ? "where the rules allow" : "between --from and --to"),
                diagnostics);
            continue;
        }
        distance += path.closed() && distance < range.from - typed_rounding ? path.length() : 0;
        const auto [spot, run] = nearest_in_runs(route, route.line.line_distance(distance));
        spots[run].push_back(spot);
    }
    for (std::vector<Spot>& own : spots) {
        std::ranges::sort(own, {}, &Spot::distance);
    }
    return spots;
}

/// Moves a spot along its run. One that would leave the run is reflected back into it, and so stays out of the gaps.
void shift_along(const Interval& run, double by, Spot& spot) {
    const double along = spot.distance + by - run.from;
    spot.distance = run.from + (run.ring ? along - std::floor(along / run.length()) * run.length()
                                         : std::abs(std::remainder(along, 2 * run.length())));
}

/// Gives the spots of one run, which are those from `first` on, their jitter, and then in order their numbers and
/// picks.
void vary_spots(const Route& route, std::size_t run, double jitter, const Picker& picker, std::size_t first,
                std::vector<Spot>& spots, Diagnostics& diagnostics) {
    std::optional<Sequence> sequence;
    if (picker.has_pattern() && spots.size() > first) {
        sequence = picker.counted_out(route.for_pattern(run, route.runs[run], diagnostics), spots.size() - first);
        spots.resize(sequence ? spots.size() : first);
    }
    if (jitter != 0) {
        for (std::size_t i = first; i < spots.size(); ++i) {
            shift_along(route.runs[run], thrown(picker.dice(i), Throw::along).within(jitter), spots[i]);
        }
        std::ranges::stable_sort(std::span(spots).subspan(first), {}, &Spot::distance);
    }
    for (std::size_t i = first; i < spots.size(); ++i) {
        spots[i].number = static_cast<std::uint32_t>(i);
        spots[i].pick = sequence ? sequence->picks[i - first] : picker(i);
    }
}

}  // namespace

std::vector<Spot> spots_along(const Route& route, const PlaceOptions& options, const Picker& picker, LayerPlan& layer,
                              Diagnostics& diagnostics) {
    const bool is_named = !options.at.empty() || !options.also_at.empty();
    const std::vector<std::vector<Spot>> named =
        is_named ? named_spots(route, options, diagnostics) : std::vector<std::vector<Spot>>();
    const std::vector<std::size_t> counts = options.layout.count > 0 && !is_named
                                                ? share_count(route.runs, options.layout.count)
                                                : std::vector<std::size_t>();
    std::vector<Spot> spots;
    for (std::size_t i = 0; i < route.runs.size(); ++i) {
        const std::size_t first = spots.size();
        if (is_named) {
            spots.insert(spots.end(), named[i].begin(), named[i].end());
        } else if (counts.empty()) {
            note_stretch(layer, add_spaced(route.runs[i], options.spacing, options.layout.fit, spots), route.subject,
                         on_path(route.line, route.runs[i]), diagnostics);
        } else {
            add_counted(route.runs[i], counts[i], spots);
        }
        vary_spots(route, i, options.layout.variety.jitter_along, picker, first, spots, diagnostics);
    }
    return spots;
}

}  // namespace splinecast
