// The grade is kept as on one road, by the mean of two envelopes, but they spread through the ties too, by Dijkstra's
// method. Vertical curves are then made road by road, which parts the ties a little. So each road is eased back toward
// them and graded again, in rounds: alternating projections, which converge since level ground meets every limit.
#include "path/grade/ties.hpp"

#include <map>
#include <queue>
#include <span>

#include "core/distinct.hpp"
#include "core/parallel.hpp"

namespace splinecast {
namespace {

/// Metres. Heights that are nearer agree.
constexpr double same_tie_height = 0.004;

/// A smooth rise, which fades to nothing at `reach` on each side.
struct Bump {
    double distance = 0;
    double amount = 0;
    double reach = 0;

    [[nodiscard]] double share_at(double apart) const { return 1 - ease(std::min(1.0, std::abs(apart) / reach)); }
    [[nodiscard]] double slope_at(double apart) const {
        return -amount * std::copysign(ease_rate(std::min(1.0, std::abs(apart) / reach)), apart) / reach;
    }
};

/// The ties of each road in order along it: a distance, and a tie's index.
using TiesOnRoads = std::vector<std::vector<std::pair<double, std::size_t>>>;

TiesOnRoads ties_on_roads(const std::vector<Tie>& ties, std::size_t roads) {
    TiesOnRoads listed(roads);
    for (std::size_t i = 0; i < ties.size(); ++i) {
        for (const TiedPlace& place : ties[i]) {
            listed[place.path].emplace_back(place.distance, i);
        }
    }
    std::ranges::for_each(listed, std::ranges::sort);
    return listed;
}

class TieEaser {
public:
    TieEaser(const std::vector<Tie>& ties, std::vector<double> laps, double radius)
        : ties_(ties), laps_(std::move(laps)), on_roads_(ties_on_roads(ties, laps_.size())), radius_(radius) {}

    /// The bumps that would bring each road to its ties. With `is_exact`, none reaches to the next tie.
    [[nodiscard]] std::map<std::size_t, std::vector<Bump>> bumps(
        const std::function<double(const TiedPlace&)>& height_of, bool is_exact, std::vector<double>& spreads) const {
        std::map<std::size_t, std::vector<Bump>> found;
        std::vector<double> heights;
        spreads.clear();
        for (const Tie& tie : ties_) {
            heights.clear();
            const bool is_even = std::ranges::all_of(tie, [](const TiedPlace& place) { return place.weight == 0; });
            Vec2 sums(0);
            for (const TiedPlace& place : tie) {
                sums += Vec2(heights.emplace_back(height_of(place) + place.rise), 1) * (is_even ? 1 : place.weight);
            }
            spreads.push_back(std::ranges::max(heights) - std::ranges::min(heights));
            for (std::size_t i = 0; spreads.back() > same_tie_height && i < tie.size(); ++i) {
                if (const double amount = sums.x / sums.y - heights[i]; std::abs(amount) > same_tie_height / 4) {
                    found[tie[i].path].push_back(bump_at(tie[i], amount, is_exact));
                }
            }
        }
        return found;
    }

private:
    /// A bump uses half of the curvature that the radius allows. Ties within its reach will add their own, so it gives
    /// only its share.
    [[nodiscard]] Bump bump_at(const TiedPlace& place, double amount, bool is_exact) const {
        constexpr double least_reach = 15;
        constexpr double curvature_per_amount = 12;
        constexpr double same_tie = 0.5;
        const double lap = laps_[place.path];
        Bump bump{place.distance, amount,
                  std::max(least_reach, std::sqrt(curvature_per_amount * std::abs(amount) * radius_))};
        bump.reach = lap > 0 ? std::min(bump.reach, lap / 2) : bump.reach;
        std::vector<double> gaps;
        const auto& others = on_roads_[place.path];
        for (const double shift : lap > 0 ? std::vector{-lap, 0.0, lap} : std::vector{0.0}) {
            for (auto other =
                     std::ranges::lower_bound(others, std::pair(place.distance + shift - bump.reach, std::size_t{0}));
                 other != others.end() && other->first < place.distance + shift + bump.reach; ++other) {
                gaps.push_back(std::abs(other->first - shift - place.distance));
            }
        }
        for (const double gap : gaps) {
            bump.reach = is_exact && gap > same_tie ? std::min(bump.reach, gap) : bump.reach;
        }
        double shares = 0;
        for (const double gap : gaps) {
            shares += bump.share_at(gap);
        }
        bump.amount /= std::max(1.0, shares);
        return bump;
    }

    const std::vector<Tie>& ties_;
    std::vector<double> laps_;
    TiesOnRoads on_roads_;
    double radius_;
};

/// On a closed road a bump is felt from the laps before and after.
std::vector<Bump> on_every_lap(std::vector<Bump> bumps, double lap) {
    for (std::size_t i = 0, count = bumps.size(); lap > 0 && i < count; ++i) {
        for (const double shift : {-lap, lap}) {
            bumps.push_back({bumps[i].distance + shift, bumps[i].amount, bumps[i].reach});
        }
    }
    return bumps;
}

void add_bumps(std::vector<Height>& keys, const std::vector<Bump>& bumps) {
    constexpr double least_gap = 0.01;
    std::vector<Height> added;
    for (const Bump& bump : bumps) {
        for (const double distance : {bump.distance - bump.reach, bump.distance, bump.distance + bump.reach}) {
            const auto next = std::ranges::lower_bound(keys, distance - least_gap, {}, &Height::distance);
            if (distance > 0 && next != keys.end() && next->distance > distance + least_gap) {
                added.push_back(height_at(keys, distance));
            }
        }
    }
    std::ranges::sort(added, {}, &Height::distance);
    drop_repeats(added, [](const Height& a, const Height& b) { return b.distance - a.distance < least_gap; });
    const auto middle = keys.insert(keys.end(), added.begin(), added.end());
    std::ranges::inplace_merge(keys, middle, {}, &Height::distance);
    for (const Bump& bump : bumps) {
        for (auto key = std::ranges::lower_bound(keys, bump.distance - bump.reach, {}, &Height::distance);
             key != keys.end() && key->distance < bump.distance + bump.reach; ++key) {
            const double slope = bump.slope_at(key->distance - bump.distance);
            *key = {key->distance, key->value + bump.amount * bump.share_at(key->distance - bump.distance),
                    key->slope_before + slope, key->slope_after + slope};
        }
    }
}

void add_bumps(StationedRoad& road, const std::vector<Bump>& bumps) {
    const double step = road.stationing.step;
    for (const Bump& bump : bumps) {
        for (auto i = static_cast<std::size_t>(std::max(0.0, (bump.distance - bump.reach) / step));
             i < road.heights.size() && step * static_cast<double>(i) < bump.distance + bump.reach; ++i) {
            road.heights[i] += bump.amount * bump.share_at(step * static_cast<double>(i) - bump.distance);
        }
    }
}

/// The two stations on either side of a place, and how far it is from each.
std::array<std::pair<std::size_t, double>, 2> stations_round(const StationedRoad& road, double distance) {
    const auto [step, closed] = road.stationing;
    const std::size_t before =
        std::min(static_cast<std::size_t>(distance / step), road.heights.size() - (closed ? 1 : 2));
    const double past = distance - step * static_cast<double>(before);
    return {{{before, past}, {(before + 1) % road.heights.size(), step - past}}};
}

double height_between_stations(const StationedRoad& road, double distance) {
    const auto [before, after] = stations_round(road, distance);
    return std::lerp(road.heights[before.first], road.heights[after.first], before.second / road.stationing.step);
}

double lap_of(const StationedRoad& road) {
    return road.stationing.closed ? road.stationing.step * static_cast<double>(road.heights.size()) : 0;
}

/// The least height of each tie that is nowhere under the roads, and keeps the grade.
std::vector<double> tops_of(const std::vector<StationedRoad>& roads, const std::vector<Tie>& ties, double grade) {
    const TiesOnRoads on_roads = ties_on_roads(ties, roads.size());
    std::vector<std::vector<std::pair<std::size_t, double>>> neighbours(ties.size());
    std::priority_queue<std::pair<double, std::size_t>> highest;
    for (std::size_t road = 0; road < roads.size(); ++road) {
        const auto& own = on_roads[road];
        for (std::size_t i = 0; i < own.size(); ++i) {
            highest.emplace(height_between_stations(roads[road], own[i].first), own[i].second);
            if (const auto& next = own[(i + 1) % own.size()]; i + 1 < own.size() || roads[road].stationing.closed) {
                const double fall =
                    grade * (next.first - own[i].first + (i + 1 < own.size() ? 0 : lap_of(roads[road])));
                neighbours[own[i].second].emplace_back(next.second, fall);
                neighbours[next.second].emplace_back(own[i].second, fall);
            }
        }
    }
    std::vector<double> tops(ties.size(), -infinity);
    while (!highest.empty()) {
        const auto [height, tie] = highest.top();
        highest.pop();
        if (height > tops[tie]) {
            tops[tie] = height;
            for (const auto& [next, fall] : neighbours[tie]) {
                highest.emplace(height - fall, next);
            }
        }
    }
    return tops;
}

/// The lowest heights that are nowhere under these, times `sign`, and keep the grade through the ties.
std::vector<StationedRoad> envelopes_of(const std::vector<StationedRoad>& given, const std::vector<Tie>& ties,
                                        double grade, double sign) {
    std::vector<StationedRoad> roads(given.size());
    parallel_for(roads.size(), [&](std::size_t i) {
        Levels heights = given[i].heights;
        std::ranges::for_each(heights, [&](double& height) { height *= sign; });
        roads[i] = {given[i].stationing, {}, envelope_over(std::move(heights), given[i].stationing, grade)};
    });
    const std::vector<double> tops = tops_of(roads, ties, grade);
    for (std::size_t i = 0; i < ties.size(); ++i) {
        for (const TiedPlace& place : ties[i]) {
            for (const auto& [station, apart] : stations_round(roads[place.path], place.distance)) {
                double& height = roads[place.path].heights[station];
                height = std::max(height, tops[i] - grade * apart);
            }
        }
    }
    parallel_for(roads.size(), [&](std::size_t i) {
        roads[i].heights = envelope_over(std::move(roads[i].heights), roads[i].stationing, grade);
    });
    return roads;
}

void keep_grade(std::vector<StationedRoad>& roads, const std::vector<Tie>& ties, double grade) {
    const std::vector<StationedRoad> over = envelopes_of(roads, ties, grade, 1);
    const std::vector<StationedRoad> under = envelopes_of(roads, ties, grade, -1);
    for (std::size_t i = 0; i < roads.size(); ++i) {
        std::ranges::transform(over[i].heights, under[i].heights, roads[i].heights.begin(),
                               [](double high, double negated) { return (high - negated) / 2; });
    }
}

}  // namespace

std::vector<double> level_ties(const std::vector<Tie>& ties, const TiedHeights& heights, double radius) {
    constexpr int wide_rounds = 8;
    constexpr int exact_rounds = 8;
    const TieEaser easer(ties, heights.laps, radius);
    std::vector<double> first_spreads;
    std::vector<double> spreads;
    for (int round = 0; round < wide_rounds + exact_rounds; ++round) {
        const auto bumps = easer.bumps(heights.height_of, round >= wide_rounds, round == 0 ? first_spreads : spreads);
        for (const auto& [road, own] : bumps) {
            add_bumps(heights.keys_of(road), on_every_lap(own, heights.laps[road]));
        }
        if (bumps.empty()) {
            break;
        }
    }
    return first_spreads;
}

void grade_tied_roads(std::vector<StationedRoad>& roads, const std::vector<Tie>& ties, const GradeLimits& limits) {
    constexpr int most_rounds = 60;
    std::vector<Tie> even = ties;
    for (Tie& tie : even) {  // A road that may not yield could hold another past its grade.
        std::ranges::for_each(tie, [](TiedPlace& place) { place.weight = 1; });
    }
    keep_grade(roads, ties, limits.grade);
    std::vector<double> laps(roads.size());
    std::ranges::transform(roads, laps.begin(), lap_of);
    const TieEaser easer(even, laps, limits.radius);
    const auto regrade = [&](StationedRoad& road) { road.heights = graded(road.heights, road.stationing, limits); };
    parallel_for(roads.size(), [&](std::size_t i) { regrade(roads[i]); });
    const auto height_of = [&](const TiedPlace& place) {
        return height_between_stations(roads[place.path], place.distance);
    };
    std::vector<double> spreads;
    for (int round = 0; round < most_rounds; ++round) {
        const auto bumps = easer.bumps(height_of, false, spreads);
        const std::vector<std::pair<std::size_t, std::vector<Bump>>> listed(bumps.begin(), bumps.end());
        if (listed.empty()) {
            break;
        }
        parallel_for(listed.size(), [&](std::size_t i) {
            add_bumps(roads[listed[i].first], on_every_lap(listed[i].second, laps[listed[i].first]));
            regrade(roads[listed[i].first]);
        });
    }
}

}  // namespace splinecast
