#include "path/curve/interval.hpp"

#include <algorithm>

namespace splinecast {

std::vector<Interval> split_run(const Interval& run, const std::vector<double>& stops, double lap) {
    constexpr double same_stop = 1e-6;  // Metres. A stop this near to an end is that end.
    if (run.ring && stops.size() <= 1) {
        return {stops.empty() ? run : Interval{stops.front(), stops.front() + lap, true}};
    }
    const Interval whole = run.ring ? Interval{stops.front(), stops.front() + lap} : run;
    std::vector<Interval> runs{whole};
    for (const double shift : {0.0, lap}) {
        for (auto stop = std::ranges::lower_bound(stops, whole.from - shift);
             stop != stops.end() && *stop + shift < whole.to - same_stop; ++stop) {
            if (*stop + shift > runs.back().from + same_stop) {
                runs.back().to = *stop + shift;
                runs.push_back({*stop + shift, whole.to});
            }
        }
    }
    return runs;
}

std::vector<Interval> merged_intervals(std::vector<Interval> intervals, double slack) {
    if (!std::ranges::is_sorted(intervals, {}, &Interval::from)) {
        std::ranges::sort(intervals, {}, &Interval::from);
    }
    std::vector<Interval> fewer;
    for (const Interval& interval : intervals) {
        if (fewer.empty() || interval.from > fewer.back().to + slack) {
            fewer.push_back(interval);
        }
        fewer.back().to = std::max(fewer.back().to, interval.to);
    }
    return fewer;
}

}  // namespace splinecast
