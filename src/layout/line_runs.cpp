#include "layout/line_runs.hpp"

#include "path/curve/stretches.hpp"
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

}  // namespace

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

}  // namespace splinecast
