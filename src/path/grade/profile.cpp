#include "path/grade/profile.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "path/drape/draping.hpp"
#include "path/grade/headroom.hpp"

namespace splinecast {
namespace {

/// Metres. Paths that meet and are graded further apart are warned of.
constexpr double least_broken_step = 0.1;

/// A path in plan, with the heights that its profile starts from.
struct Groundwork {
    Line plan;
    GroundHeights ground;  // With no heights, the path's own count.

    [[nodiscard]] Station given_at(double distance, Approach approach = Approach::leaving) const {
        return plan.path().at(plan.path_distance(distance, approach), approach);
    }

    [[nodiscard]] double height_at(double distance) const {
        return ground.heights.empty() ? given_at(distance).position.y
                                      : splinecast::height_at(ground.heights, distance).value;
    }
};

/// Stations are a metre apart, or closer on a short path or for a tight vertical curve.
std::size_t leg_count(double length, double radius) {
    constexpr double fewest = 64;
    constexpr double legs_per_radius = 50;
    constexpr double shortest = 0.1;
    const double step = std::clamp(radius / legs_per_radius, shortest, 1.0);
    return static_cast<std::size_t>(std::clamp(std::ceil(length / step), fewest, limits::path_points / 2.0));
}

StationedRoad::Station station_at(const Groundwork& work, double distance) {
    const double on_path = work.plan.path_distance(distance);
    const Station level = work.plan.at(distance);
    const Vec2 width = work.plan.path().width_at(on_path).value_or(Vec2(0));
    const Vec2 left = in_plan(glm::cross(y_axis, level.forward));
    const Vec2 place = in_plan(level.position);
    const auto [low, high] = std::minmax({level.left.y * width.x, -level.left.y * width.y});
    return {
        place, {place + left * width.x, place - left * width.y}, {low, high}, work.plan.path().part_at(on_path).level};
}

StationedRoad stationed(const Groundwork& work, const ProfileOptions& options, bool may_meet) {
    const std::size_t legs = leg_count(work.plan.length(), options.limits.radius);
    const std::size_t count = legs + (work.plan.closed() ? 0 : 1);
    StationedRoad road{{work.plan.length() / static_cast<double>(legs), work.plan.closed()}};
    road.heights.resize(count);
    road.stations.resize(may_meet ? count : 0);
    parallel_for(count, [&](std::size_t i) {
        const double distance = work.plan.length() * static_cast<double>(i) / static_cast<double>(legs);
        road.heights[i] = work.height_at(distance);
        if (may_meet) {
            road.stations[i] = station_at(work, distance);
        }
    });
    return road;
}

/// The keys of the quadratic B-spline whose controls are the stations. Its slope and its curvature are never more than
/// theirs. It has a key midway along each leg, and one at each end.
std::vector<Height> keys_through(const StationedRoad& road, double length) {
    const Levels& heights = road.heights;
    const auto [step, closed] = road.stationing;
    std::vector<Height> keys(1);
    for (std::size_t i = 0; i + (closed ? 0 : 1) < heights.size(); ++i) {
        const double next = heights[(i + 1) % heights.size()];
        const double slope = (next - heights[i]) / step;
        keys.push_back({step * (static_cast<double>(i) + 0.5), (heights[i] + next) / 2, slope, slope});
    }
    const Height first = keys[1];
    const Height last = keys.back();
    if (closed) {
        const Height seam = height_at({{-step / 2, last.value, 0, last.slope_after}, first}, 0);
        keys.front() = seam;
        keys.push_back({length, seam.value, seam.slope_before, seam.slope_after});
    } else {
        keys.front() = {0, heights.front(), first.slope_before, first.slope_before};
        keys.push_back({length, heights.back(), last.slope_after, last.slope_after});
    }
    return keys;
}

/// Drops most of the keys within a straight grade or a single vertical curve, which the cubics between the rest
/// reproduce.
std::vector<Height> without_idle_keys(const std::vector<Height>& keys) {
    constexpr double same_curvature = 1e-9;
    constexpr double furthest_apart = 3;  // Metres. A longer span would feel the uneven speed of the plan's cubics.
    const auto curvature = [&](std::size_t i) {
        return (keys[i + 1].slope_before - keys[i].slope_after) / (keys[i + 1].distance - keys[i].distance);
    };
    std::vector<Height> kept;
    for (std::size_t i = 0, last = 0; i < keys.size(); ++i) {
        if (i == 0 || i + 1 == keys.size() || std::abs(curvature(i) - curvature(last)) > same_curvature ||
            keys[i].distance - keys[last].distance >= furthest_apart) {
            kept.push_back(keys[last = i]);
        }
    }
    return kept;
}

/// The path's own heights as keys, at the ends and the middle of each step of its plan.
std::vector<Height> own_keys(const Groundwork& work) {
    constexpr double least_level = 0.05;
    const auto slope = [&](double distance, Approach approach) {
        const Vec3 forward = work.given_at(distance, approach).forward;
        if (glm::length(in_plan(forward)) < least_level) {
            throw Error(
                fmt::format("the path is vertical near {:.2f} m, so it cannot be lifted as a road is; give its "
                            "points the heights that it needs, and leave --headroom out",
                            work.plan.path_distance(distance)));
        }
        return forward.y / glm::length(in_plan(forward));
    };
    const std::vector<double>& steps = work.plan.curve().step_distances();
    std::vector<Height> keys;
    for (std::size_t half = 0; half + 1 < 2 * steps.size(); ++half) {
        const double distance = (steps[half / 2] + steps[(half + 1) / 2]) / 2;
        if (keys.empty() || distance > keys.back().distance) {
            keys.push_back({distance, work.given_at(distance).position.y, slope(distance, Approach::arriving),
                            slope(distance, Approach::leaving)});
        }
    }
    return keys;
}

/// The lifted road's keys where it was lifted, and the old keys elsewhere.
std::vector<Height> spliced(const std::vector<Height>& old, const StationedRoad& road, const Levels& before) {
    const auto count = std::ssize(before);
    const auto is_near_lift = [&](double distance, std::ptrdiff_t reach) {
        const auto station = static_cast<std::ptrdiff_t>(std::lround(distance / road.stationing.step));
        for (std::ptrdiff_t i = station - reach; i <= station + reach; ++i) {
            const auto own = static_cast<std::size_t>(
                road.stationing.closed ? (i + count) % count : std::clamp<std::ptrdiff_t>(i, 0, count - 1));
            if (road.heights[own] != before[own]) {
                return true;
            }
        }
        return false;
    };
    constexpr std::ptrdiff_t felt = 2;  // Stations: how far one that moves changes the B-spline.
    std::vector<Height> keys;
    for (const Height& key : keys_through(road, old.back().distance)) {
        if (is_near_lift(key.distance, felt + 1)) {
            keys.push_back(is_near_lift(key.distance, felt) ? key : height_at(old, key.distance));
        }
    }
    std::ranges::copy_if(old, std::back_inserter(keys),
                         [&](const Height& key) { return !is_near_lift(key.distance, felt + 1); });
    std::ranges::sort(keys, {}, &Height::distance);
    return keys;
}

/// The final heights. None if the path keeps its own.
std::vector<Height> final_heights(const Groundwork& work, const StationedRoad& road, const Levels& before,
                                  bool is_graded) {
    if (is_graded) {
        return without_idle_keys(keys_through(road, work.plan.length()));
    }
    if (road.heights == before) {
        return work.ground.heights;
    }
    return spliced(work.ground.heights.empty() ? own_keys(work) : work.ground.heights, road, before);
}

LowCrossing low_crossing(const Crossing& crossing, const std::vector<Groundwork>& works,
                         const std::vector<StationedRoad>& roads) {
    const auto on_path = [&](std::size_t path, std::size_t station) {
        return works[path].plan.path_distance(roads[path].stationing.step * static_cast<double>(station));
    };
    const auto [over, under] = crossing.pairs.front();
    return {{on_path(crossing.upper, over), on_path(crossing.upper, over + 1)},
            crossing.lower,
            on_path(crossing.lower, under)};
}

void find_broken_joins(const std::vector<Meeting>& meetings, const std::vector<StationedRoad>& roads,
                       const std::vector<Levels>& before, std::vector<ProfiledPath>& result) {
    for (const auto& [end, other] : meetings) {
        const auto moved = [&](const auto& side) {
            return roads[side.first].heights[side.second] - before[side.first][side.second];
        };
        if (const double step = std::abs(moved(end) - moved(other)); step > least_broken_step) {
            result[end.first].broken_joins.push_back(
                {end.second == 0 ? 0 : result[end.first].spine.given.length(), other.first, step});
        }
    }
}

class Profiler {
public:
    Profiler(const std::vector<Path>& paths, const ProfileOptions& options, const std::vector<Tie>* ties)
        : options_(options), is_tied_(ties != nullptr), works_(paths.size(), Groundwork{{paths.front(), {}}}) {
        parallel_for(paths.size(), [&](std::size_t i) {
            works_[i] = {plan_of(paths[i])};
            if (options.ground != nullptr) {
                works_[i].ground =
                    heights_under(works_[i].plan, *options.ground, options.tolerance, Contact::smoothed_line);
            }
        });
        std::ranges::transform(paths, std::back_inserter(result_), [](const Path& path) { return ProfiledPath{path}; });
        ties_ = is_tied_ ? *ties : std::vector<Tie>();
        for (Tie& tie : ties_) {
            for (TiedPlace& place : tie) {
                place.distance = works_[place.path].plan.line_distance(place.distance);
            }
        }
    }

    [[nodiscard]] std::vector<ProfiledPath> profiles() && {
        static_cast<void>(level());
        if (options_.is_graded || options_.headroom > 0) {
            grade_and_lift();
            note_forced_ties(level());
        }
        parallel_for(works_.size(), [&](std::size_t i) {
            if (const std::vector<Height>& heights = works_[i].ground.heights; !heights.empty()) {
                result_[i].spine = with_heights(works_[i].plan, heights);
            }
            result_[i].off_ground = std::move(works_[i].ground.off_ground);
        });
        return std::move(result_);
    }

private:
    [[nodiscard]] std::vector<double> level() {
        TiedHeights heights{[&](const TiedPlace& place) { return works_[place.path].height_at(place.distance); },
                            [&](std::size_t path) -> std::vector<Height>& {
                                std::vector<Height>& keys = works_[path].ground.heights;
                                return keys.empty() ? keys = own_keys(works_[path]) : keys;
                            }};
        for (const Groundwork& work : works_) {
            heights.laps.push_back(work.plan.closed() ? work.plan.length() : 0);
        }
        return level_ties(ties_, heights, options_.limits.radius);
    }

    [[nodiscard]] std::vector<Meeting> tied_meetings(const std::vector<StationedRoad>& roads) const {
        const auto side_of = [&](const TiedPlace& place) {
            const StationedRoad& road = roads[place.path];
            const auto station = static_cast<std::size_t>(std::lround(place.distance / road.stationing.step));
            return std::pair(place.path, station % road.heights.size());
        };
        std::vector<Meeting> meetings;
        for (const Tie& tie : ties_) {
            for (std::size_t i = 1; i < tie.size(); ++i) {
                for (std::size_t other = 0; other < i; ++other) {
                    meetings.push_back({side_of(tie[other]), side_of(tie[i])});
                }
            }
        }
        return meetings;
    }

    void grade_and_lift() {
        const bool may_meet = options_.headroom > 0 || (works_.size() > 1 && !is_tied_);
        std::vector<StationedRoad> roads(works_.size());
        parallel_for(roads.size(), [&](std::size_t i) { roads[i] = stationed(works_[i], options_, may_meet); });
        const std::vector<Meeting> meetings = may_meet && !is_tied_ ? find_meetings(roads) : tied_meetings(roads);
        std::vector<Levels> before(roads.size());
        std::ranges::transform(roads, before.begin(), &StationedRoad::heights);
        if (options_.is_graded && !ties_.empty()) {
            grade_tied_roads(roads, ties_, options_.limits);
        } else if (options_.is_graded) {
            for (StationedRoad& road : roads) {
                road.heights = graded(road.heights, road.stationing, options_.limits);
            }
        }
        if (options_.headroom > 0) {
            for (const Crossing& crossing : lift_over_crossings(roads, meetings, options_.headroom, options_.limits)) {
                result_[crossing.upper].low_crossings.push_back(low_crossing(crossing, works_, roads));
            }
        }
        if (!is_tied_) {
            find_broken_joins(meetings, roads, before, result_);
        }
        parallel_for(roads.size(), [&](std::size_t i) {
            works_[i].ground.heights = final_heights(works_[i], roads[i], before[i], options_.is_graded);
        });
    }

    void note_forced_ties(const std::vector<double>& steps) {
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (const TiedPlace& own = ties_[i].front(); steps[i] > least_broken_step) {
                result_[own.path].broken_joins.push_back(
                    {works_[own.path].plan.path_distance(own.distance), ties_[i].back().path, steps[i]});
            }
        }
    }

    const ProfileOptions& options_;
    bool is_tied_;
    std::vector<Groundwork> works_;
    std::vector<Tie> ties_;  // By distances in plan.
    std::vector<ProfiledPath> result_;
};

}  // namespace

std::vector<ProfiledPath> profiled(const std::vector<Path>& paths, const ProfileOptions& options,
                                   const std::vector<Tie>* ties) {
    const auto is_level = [&](const Tie& tie) {
        const auto height_of = [&](const TiedPlace& place) {
            return paths[place.path].frame_at(place.distance).position.y + place.rise;
        };
        return std::ranges::all_of(tie,
                                   [&](const TiedPlace& place) { return height_of(place) == height_of(tie.front()); });
    };
    const bool agree = ties == nullptr || std::ranges::all_of(*ties, is_level);
    if (paths.empty() || (options.ground == nullptr && !options.is_graded && options.headroom == 0 && agree)) {
        std::vector<ProfiledPath> result;
        std::ranges::transform(paths, std::back_inserter(result), [](const Path& path) { return ProfiledPath{path}; });
        return result;
    }
    return Profiler(paths, options, ties).profiles();
}

}  // namespace splinecast
