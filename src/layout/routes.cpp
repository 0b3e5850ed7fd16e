#include "layout/routes.hpp"

#include <queue>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "layout/laying.hpp"

namespace splinecast {
namespace {

/// Metres. A distance typed with three decimals may miss an end or a corner by this much, and is snapped to it.
constexpr double typed_rounding = 1e-3;

/// Metres. A shorter run holds nothing.
constexpr double shortest_run = 1e-6;

/// The stretch between two distances that the user gave. On a closed path its end may be on the next lap.
Interval checked_stretch(const Spline& path, double from, double to, std::string_view what) {
    Interval run{checked_distance(path, from, what), checked_distance(path, to, what)};
    if (path.closed() && from != to && run.to <= run.from + shortest_run) {
        run.to += path.length();
    }
    if (run.length() <= 0) {
        throw Error(fmt::format("{} from {} m to {} m is empty; end it further along than it starts", what, from, to));
    }
    run.ring = path.closed() && run.length() >= path.length() - shortest_run;
    return run;
}

std::vector<Interval> without(const std::vector<Interval>& runs, const Interval& gap) {
    std::vector<Interval> rest;
    for (const Interval& run : runs) {
        for (const Interval& part :
             {Interval{run.from, std::min(run.to, gap.from)}, Interval{std::max(run.from, gap.to), run.to}}) {
            if (part.length() > shortest_run) {
                rest.push_back(part);
            }
        }
    }
    return rest;
}

/// Removes a gap from the runs. The gap starts on the curve's first lap.
void leave_out(const Interval& gap, const Curve& curve, std::vector<Interval>& runs) {
    const double lap = curve.length();
    if (!runs.empty() && runs.front().ring) {
        const double start = gap.to < lap ? gap.to : gap.to - lap;
        runs = {{start, start + lap}};
    }
    for (int laps = curve.closed() ? -1 : 0; laps <= (curve.closed() ? 1 : 0); ++laps) {
        runs = without(runs, {gap.from + laps * lap, gap.to + laps * lap});
    }
}

std::vector<Interval> path_runs(const Spline& path, const LayoutOptions& options) {
    std::vector<Interval> runs{chosen_range(path, options)};
    for (const auto& [from, to] : options.gaps) {
        leave_out(checked_stretch(path, from, to, "the gap"), path.curve(), runs);
    }
    if (runs.empty()) {
        throw Error("the gaps leave nothing of the path; shorten them, or widen the range");
    }
    return runs;
}

/// Snaps a distance to a kink that is very near, so that a run does not end with a sliver round a corner.
double snapped_to_kink(const Line& line, double distance) {
    const double lap_start =
        line.closed() ? std::floor((distance + typed_rounding) / line.length()) * line.length() : 0;
    const std::vector<Kink>& kinks = line.curve().kinks();
    const auto near = std::ranges::lower_bound(kinks, distance - lap_start - typed_rounding, {}, &Kink::distance);
    return near != kinks.end() && near->distance <= distance - lap_start + typed_rounding ? near->distance + lap_start
                                                                                          : distance;
}

Route route_along(Line line, const std::vector<Interval>& on_path) {
    std::vector<Interval> runs;
    const auto place = [&](double distance) {
        const bool is_end = !line.closed() && (distance == 0 || distance == line.path().length());
        return is_end ? line.line_distance(distance) : snapped_to_kink(line, line.line_distance(distance));
    };
    for (const Interval& run : on_path) {
        const Interval own{place(run.from), run.ring ? place(run.from) + line.length() : place(run.to), run.ring};
        if (const double lap = own.from >= line.length() ? line.length() : 0; own.length() > shortest_run) {
            runs.push_back({own.from - lap, own.to - lap, own.ring});
        }
    }
    for (const Interval& bridge : line.bridges()) {
        leave_out(bridge, line.curve(), runs);
    }
    for (Interval& run : runs) {
        run = run.from >= line.length() ? Interval{run.from - line.length(), run.to - line.length()} : run;
    }
    std::ranges::sort(runs, {}, &Interval::from);
    return {std::move(line), std::move(runs)};
}

/// The chunking of the next path, whose chunks are numbered on from those of `earlier`.
Chunking next_chunking(const Chunking& earlier, double path_length) {
    const double count = earlier.length > 0 ? std::max(1.0, std::round(path_length / earlier.length)) : 1;
    const std::size_t first = earlier.length > 0 ? earlier.first + earlier.count : 0;
    if (static_cast<double>(first) + count > limits::chunks) {
        throw Error(
            fmt::format("this would make {:.10g} chunks or more, past the limit of {}; use a larger --chunk-length",
                        static_cast<double>(first) + count, limits::chunks));
    }
    return {earlier.length, first, static_cast<std::size_t>(count)};
}

std::vector<double> sides_of(Side side) {
    if (side == Side::both) {
        return {1, -1};
    }
    return {(side == Side::left ? 1.0 : 0.0) - (side == Side::right ? 1.0 : 0.0)};
}

void warn_of_crowding(const Line& line, const Subject& subject, Diagnostics& diagnostics) {
    std::vector<Interval> crowded = line.crowded();
    if (crowded.empty()) {
        for (const Interval& bridge : line.bridges()) {
            crowded.push_back(on_path(line, bridge));
        }
    }
    if (line.length() == 0) {
        crowded = {{0, line.path().length()}};
    }
    for (const Interval& run : crowded) {
        subject.warn(WarningKind::fold, run,
                     "the path leaves no room for the offset line, which is left out there; use a smaller offset",
                     diagnostics);
    }
}

/// Notes a --from or --to that is past the end of a closed path. On an open path such a distance is an error.
void note_wrapped_range(const Spline& path, const LayoutOptions& options, const Subject& subject,
                        Diagnostics& diagnostics) {
    for (const auto& [name, distance] : {std::pair{"--from", options.from}, std::pair{"--to", options.to}}) {
        if (path.closed() && distance && *distance > path.length() + typed_rounding) {
            subject.note(
                fmt::format(
                    "{} {} is past the end of the closed path, which is {:.2f} m round, so it is taken as {:.2f} m",
                    name, *distance, path.length(), path.wrapped(*distance)),
                diagnostics);
        }
    }
}

}  // namespace

Interval chosen_range(const Spline& path, const LayoutOptions& options) {
    return checked_stretch(path, options.from.value_or(0), options.to.value_or(path.length()), "the range");
}

double checked_distance(const Spline& path, double distance, std::string_view what) {
    if (std::abs(distance - path.length()) <= std::min(typed_rounding, path.length() * typed_rounding)) {
        distance = path.length();
    }
    if (!std::isfinite(distance) || (!path.closed() && (distance < 0 || distance > path.length()))) {
        throw Error(fmt::format("{} names {} m, which is not on the path; give a distance from 0 to {:.3f}", what,
                                distance, path.length()));
    }
    return path.wrapped(distance);
}

std::vector<Route> plan_routes(const std::vector<Path>& paths, const LayoutOptions& options, Drape usual,
                               LayerPlan& layer, Diagnostics& diagnostics) {
    std::vector<Route> routes;
    Chunking chunking{options.engine.chunk_length, 0, 0};
    const Laying laying(paths, options.ground, usual, layer.name);
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const Path& path = paths[index];
        const Subject subject = subject_of(paths, index, layer.name);
        note_wrapped_range(path.spline(), options, subject, diagnostics);
        chunking = next_chunking(chunking, path.length());
        const std::vector<Interval> runs = path_runs(path.spline(), options);
        laying.warn_of_profile(index, runs, diagnostics);
        for (const double side : sides_of(options.side)) {
            Line line = laying.line(index, {side, options.offset}, runs, diagnostics);
            warn_of_crowding(line, subject, diagnostics);
            if (line.length() > 0) {
                routes.push_back(route_along(std::move(line), runs));
                routes.back().chunking = chunking;
                routes.back().subject = subject;
            }
        }
    }
    const bool has_line = !routes.empty();
    std::erase_if(routes, [](const Route& route) { return route.runs.empty(); });
    if (!routes.empty() && !layer.course) {
        layer.course = Line(routes.front().line.spine(), {});
    }
    if (routes.empty() && has_line) {
        throw Error(
            fmt::format("at an offset of {} m there is no line beside the range, which lies inside a tight bend; widen "
                        "--from and --to, or use a smaller offset",
                        options.offset.x));
    }
    if (routes.empty()) {
        throw Error(
            fmt::format("an offset of {} m leaves no line to follow, since the path bends more tightly; use a smaller "
                        "one, or the other side",
                        options.offset.x));
    }
    for (const Route& route : routes) {
        for (const Interval& run : route.runs) {
            layer.length += run.length();
        }
    }
    return routes;
}

std::vector<std::size_t> share_count(const std::vector<Interval>& runs, std::size_t count) {
    if (count < runs.size()) {
        throw Error(fmt::format(
            "a count of {} is too few, since gaps and corners part the line into {} runs; use that many or more", count,
            runs.size()));
    }
    std::vector<std::size_t> counts(runs.size(), 1);
    std::priority_queue<std::pair<double, std::size_t>> longest;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        longest.emplace(runs[i].length(), i);
    }
    for (std::size_t given = runs.size(); given < count; ++given) {
        const std::size_t run = longest.top().second;
        longest.pop();
        longest.emplace(runs[run].length() / static_cast<double>(++counts[run]), run);
    }
    return counts;
}

}  // namespace splinecast
