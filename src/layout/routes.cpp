#include "layout/routes.hpp"

#include <queue>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "layout/runs.hpp"
#include "path/spline/distances.hpp"

namespace splinecast {
namespace {

/// Snaps a distance to a kink that is very near, so that a run does not end with a sliver round a corner.
double snapped_to_kink(const Line& line, double distance) {
    const double lap_start =
        line.closed() ? std::floor((distance + typed_rounding) / line.length()) * line.length() : 0;
    const std::vector<Kink>& kinks = line.curve().kinks();
    const auto near = std::ranges::lower_bound(kinks, distance - lap_start - typed_rounding, {}, &Kink::distance);
    return near != kinks.end() && near->distance <= distance - lap_start + typed_rounding ? near->distance + lap_start
                                                                                          : distance;
}

std::vector<Interval> runs_along(const Line& line, const std::vector<Interval>& on_path) {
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
    if (!line.bridges().empty()) {
        runs = Stretches(line.curve(), runs).without({line.curve(), line.bridges()}).runs();
    }
    std::ranges::sort(runs, {}, &Interval::from);
    return runs;
}

/// Warns of the stretches with no room that meet the `runs`, which are on the path.
void warn_of_crowding(const Line& line, const std::vector<Interval>& runs, const Subject& subject,
                      Diagnostics& diagnostics) {
    std::vector<Interval> crowded = line.crowded();
    if (crowded.empty()) {
        for (const Interval& bridge : line.bridges()) {
            crowded.push_back(on_path(line, bridge));
        }
    }
    if (line.length() == 0) {
        crowded = {{0, line.path().length()}};
    }
    const Curve& curve = line.path().curve();
    const Stretches filled(curve, runs);
    for (const Interval& run : crowded) {
        if (run.length() > shortest_run && filled.within({curve, {run}}).runs().empty()) {
            continue;
        }
        subject.warn(WarningKind::fold, run,
                     "the path leaves no room for the offset line, which is left out there; use a smaller offset",
                     diagnostics);
    }
}

/// The runs of every side together.
std::vector<Interval> all_runs(const Path& path, const std::vector<SideRuns>& sides) {
    std::vector<Interval> runs;
    for (const SideRuns& side : sides) {
        runs.insert(runs.end(), side.runs.begin(), side.runs.end());
    }
    return Stretches(path.spline().curve(), runs).runs();
}

[[noreturn]] void refuse_offset(double offset, bool has_line) {
    throw Error(has_line ? fmt::format("at an offset of {} m there is no line beside the range, which lies inside a "
                                       "tight bend; widen --from and --to, or use a smaller offset",
                                       offset)
                         : fmt::format("an offset of {} m leaves no line to follow, since the path bends more tightly; "
                                       "use a smaller one, or the other side",
                                       offset));
}

}  // namespace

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

std::vector<Route> plan_routes(const std::vector<Path>& paths, const LayoutOptions& options, Drape usual,
                               LayerPlan& layer, Diagnostics& diagnostics) {
    std::vector<Route> routes;
    Chunking chunking{options.engine.chunk_length, 0, 0};
    const Laying laying(paths, options.ground, usual, layer.name);
    const RunChooser chooser(paths, options, usual, layer.name);
    bool has_runs = false;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const Subject subject = subject_of(paths, index, layer.name);
        chunking = next_chunking(chunking, paths[index].length());
        const std::vector<SideRuns> sides = chooser.runs_of(index, diagnostics);
        laying.warn_of_profile(index, all_runs(paths[index], sides), diagnostics);
        for (const auto& [offset, runs] : sides) {
            if (runs.empty()) {
                continue;
            }
            has_runs = true;
            const Line line = laying.line(index, offset, runs, diagnostics);
            warn_of_crowding(line, has_rules(options) ? runs : std::vector<Interval>{{0, paths[index].length()}},
                             subject, diagnostics);
            if (line.length() > 0) {
                routes.push_back({line, runs_along(line, runs), chunking, subject, runs});
            }
        }
    }
    const bool has_line = !routes.empty();
    std::erase_if(routes, [](const Route& route) { return route.runs.empty(); });
    if (routes.empty() && !has_rules(options)) {
        refuse_offset(options.offset.x, has_line);
    }
    if (routes.empty()) {
        has_runs
            ? Subject{layer.name}.note(
                  "the offset leaves no line beside what --where or --only chose, so the layer is empty", diagnostics)
            : chooser.note_nothing_left(diagnostics);
        layer.is_left_empty = true;
    }
    if (!layer.course) {
        layer.course = Line(routes.empty() ? laying.spine(0) : routes.front().line.spine(), {});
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
            "a count of {} is too few, since gaps, rules and corners part the line into {} runs; use that many or more",
            count, runs.size()));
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
