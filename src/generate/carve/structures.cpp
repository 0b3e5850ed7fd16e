#include "generate/carve/structures.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/roots.hpp"

namespace splinecast {
namespace {

/// The intervals of a line on which a test holds. It is tried every `step` or less, and each end is then bisected.
std::vector<Interval> intervals_where(const Line& line, double step, const std::function<bool(double)>& holds) {
    const double looks = std::min<double>(std::ceil(line.length() / step), limits::pieces);
    const auto distance_of = [&](std::size_t look) { return line.length() * (static_cast<double>(look) / looks); };
    std::vector<char> results(static_cast<std::size_t>(looks) + 1);
    parallel_for(results.size(), [&](std::size_t look) { results[look] = holds(distance_of(look)) ? 1 : 0; });
    std::vector<Interval> intervals;
    for (std::size_t look = 0; look < results.size(); ++look) {
        const bool is_in = results[look] != 0;
        if (is_in == (look > 0 && results[look - 1] != 0)) {
            continue;
        }
        const auto has_changed = [&](double distance) { return holds(distance) == is_in ? 1 : -1; };
        const double change = look == 0 ? 0 : bisect(has_changed, distance_of(look - 1), distance_of(look));
        if (is_in) {
            intervals.push_back({change, line.length()});
        } else {
            intervals.back().to = change;
        }
    }
    constexpr double shortest = 0.01;
    std::erase_if(intervals, [](const Interval& interval) { return interval.length() < shortest; });
    return intervals;
}

/// The most by which the ground is lower than a cross-section, at its ends and its middle.
double greatest_gap(const Rung& rung, const std::function<double(const Vec3&)>& ground_under) {
    double greatest = 0;
    for (const Vec3& point : {rung[0], (rung[0] + rung[1]) / 2.0, rung[1]}) {
        greatest = std::fmax(greatest, point.y - ground_under(point));
    }
    return greatest;
}

/// How far a point is over the lowest facet beneath it.
double height_over(const Ceiling& ceiling, const Vec3& point) {
    double lowest = infinity;
    ceiling.visit(in_plan(point),
                  [&](const Triangle& facet) { lowest = std::min(lowest, Incline(facet).at(in_plan(point))); });
    return point.y - lowest;
}

}  // namespace

void find_structures(Bed& bed, const Ground& ground) {
    constexpr double longest_step = 1;
    const double step = std::min(longest_step, ground.spacing() / 2);
    const auto where_past = [&](const std::optional<double>& limit, double sign) {
        return !limit ? std::vector<Interval>() : intervals_where(bed.line, step, [&](double distance) {
            const Vec3 position = bed.line.at(distance).position;
            return (position.y - ground.height(in_plan(position))) * sign > *limit;
        });
    };
    bed.bridges = where_past(bed.options.bridge_over, 1);
    bed.tunnels = where_past(bed.options.tunnel_under, -1);
}

std::vector<Facet> centre_facets(const Bed& bed) {
    constexpr double half_width = 0.5;
    const auto narrow = [&](double distance, Approach approach) {
        const Station station = bed.line.at(distance, approach);
        const Vec3 middle = station.position - y_axis * bed.options.depth;
        return Rung{middle + station.left * half_width, middle - station.left * half_width};
    };
    std::vector<Facet> facets;
    for (const BedStretch& stretch : bed.stretches) {
        if (stretch.support != Support::tunnel && stretch.along.length() > 0) {
            BedStretch{stretch.along, narrow(stretch.along.from, Approach::leaving),
                       narrow(stretch.along.to, Approach::arriving)}
                .append_facets(Vec2(0), {}, 1, facets);
        }
    }
    return facets;
}

// On a slope, a road's middle may be well over the edge of a bed that it meets on the level, or of its own round a
// corner. So two roads are told apart where their middles cross, unless they are far apart in height.
bool add_overpasses(Bed& bed, const Earthworks& cuttings, const Ceiling& centres) {
    constexpr double step = 0.5;
    constexpr double least_over_middle = 1;
    constexpr double least_over_bed = 4;
    constexpr double least_undercut = 0.05;
    const std::vector<Interval> over_another = intervals_where(bed.line, step, [&](double distance) {
        const Vec3 position = bed.line.curve().position(bed.line.curve().locate(distance)) - y_axis * bed.options.depth;
        const auto is_high_over = [&](const Ceiling& cut) { return height_over(cut, position) > least_over_bed; };
        return (height_over(centres, position) > least_over_middle ||
                std::ranges::any_of(cuttings.cuts, is_high_over)) &&
               bed.support_at(distance) != Support::tunnel;
    });
    if (over_another.empty()) {
        return false;
    }
    const std::vector<Interval> undercut = intervals_where(bed.line, step, [&](double distance) {
        return bed.support_at(distance) != Support::tunnel &&
               greatest_gap(bed.rung_at(distance), [&](const Vec3& point) {
                   return cuttings.carved(in_plan(point), point.y);
               }) > least_undercut;
    });
    std::vector<bool> is_span;
    for (const Interval& interval : undercut) {
        const auto next = std::ranges::lower_bound(over_another, interval.from, {}, &Interval::to);
        is_span.push_back(next != over_another.end() && next->from <= interval.to);
    }
    if (bed.line.closed() && !undercut.empty() && undercut.front().from == 0 &&
        undercut.back().to == bed.line.length()) {
        is_span.front() = is_span.back() = is_span.front() || is_span.back();
    }
    for (std::size_t i = 0; i < undercut.size(); ++i) {
        if (is_span[i]) {
            bed.bridges.push_back(undercut[i]);
        }
    }
    bed.bridges = merged_intervals(std::move(bed.bridges));
    return true;
}

void list_structures(const Bed& bed, Earthworks& works) {
    const auto list = [&](const std::vector<Interval>& intervals, std::vector<Structure>& structures) {
        for (const Interval& interval : intervals) {
            const Interval own = on_path(bed.line, interval);
            const Structure structure{bed.subject.path,
                                      own.from,
                                      own.to,
                                      {bed.line.path().at(own.from).position, bed.line.path().at(own.to).position},
                                      bed.line.path().length(),
                                      bed.line.path().identity()};
            if (std::ranges::count(structures, structure) == 0) {  // A layer may carve the top level's path again.
                structures.push_back(structure);
            }
        }
    };
    list(bed.bridges, works.bridges);
    list(bed.tunnels, works.tunnels);
}

void note_undercuts(const Bed& bed, const CarvedGround& ground, Diagnostics& diagnostics) {
    constexpr double least_noted = 0.5;
    std::vector<double> gaps(bed.stretches.size());
    parallel_for(gaps.size(), [&](std::size_t i) {
        if (const BedStretch& stretch = bed.stretches[i];
            stretch.support == Support::ground && stretch.shape == BedStretch::Shape::convex && !bed.is_kerb) {
            const Vec3 shoulder = unit_or(stretch.start[1] - stretch.start[0], Vec3(0)) * bed.options.shoulder;
            gaps[i] = greatest_gap({stretch.start[0] + shoulder, stretch.start[1] - shoulder},
                                   [&](const Vec3& point) { return ground.height(in_plan(point)); });
        }
    });
    if (const auto worst = std::ranges::max_element(gaps); *worst > least_noted) {
        const double distance = bed.stretches[static_cast<std::size_t>(worst - gaps.begin())].along.from;
        bed.subject.note(fmt::format("near {:.2f} m the cutting for a lower stretch leaves {:.1f} m of air under the "
                                     "road; use a steeper --cut-slope, or give the two more room",
                                     bed.line.path_distance(distance), *worst),
                         diagnostics);
    }
}

}  // namespace splinecast
