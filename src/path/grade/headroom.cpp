// A crossing is a lower bound on its upper road. A ramp may lift the lower road of another crossing, so bounds and
// ramps are worked out in rounds, as in Bellman and Ford's shortest paths. If the rounds do not settle, some crossings
// are lifting each other without end, and the one with the least room for its ramp is given up.
#include "path/grade/headroom.hpp"

#include <set>

#include "core/parallel.hpp"

namespace splinecast {
namespace {

/// Metres of extra lift. It lets the rounds end, and covers what the curve through the stations cuts off a crest.
constexpr double spare_lift = 0.02;

/// The heights on these ramps, with a vertical curve at each foot. Sags elsewhere are not ours to fill.
Levels on_ramps(const Levels& heights, const Levels& ramps, const Stationing& stationing, double radius) {
    const std::size_t count = heights.size();
    Levels lifted(count);
    std::ranges::transform(heights, ramps, lifted.begin(), [](double a, double b) { return std::max(a, b); });
    const Levels filled = with_sags_filled(lifted, stationing, radius);
    for (const bool is_forward : {true, false}) {
        bool follows_lift = false;
        for (std::size_t step = 0; step < (stationing.closed ? 2 * count : count); ++step) {
            const std::size_t i = is_forward ? step % count : count - 1 - step % count;
            follows_lift = lifted[i] > heights[i] || (follows_lift && filled[i] > heights[i]);
            lifted[i] = follows_lift ? filled[i] : lifted[i];
        }
    }
    return lifted;
}

class Lifter {
public:
    Lifter(const std::vector<StationedRoad>& roads, std::vector<Meeting> meetings, double headroom,
           const GradeLimits& limits)
        : roads_(roads), meetings_(std::move(meetings)), headroom_(headroom), limits_(limits) {}

    /// How much more than the headroom a ramp could gain between the two sides of a crossing.
    [[nodiscard]] double room_for_ramp(const Crossing& crossing) const {
        double least = infinity;
        if (crossing.upper == crossing.lower) {
            for (const auto& [over, under] : crossing.pairs) {
                least = std::min(least, roads_[crossing.upper].distance_between(over, under) * limits_.grade -
                                            needed(crossing, over, under));
            }
        }
        return least;
    }

    [[nodiscard]] bool is_clear(const Crossing& crossing) const {
        return std::ranges::all_of(crossing.pairs, [&](const auto& pair) {
            return heights_[crossing.upper][pair.first] - heights_[crossing.lower][pair.second] >=
                   needed(crossing, pair.first, pair.second) + (is_lifted(crossing, pair.first) ? spare_lift / 2 : 0);
        });
    }

    void start() {
        heights_.clear();
        bounds_.assign(roads_.size(), {});
        std::ranges::transform(roads_, std::back_inserter(heights_), &StationedRoad::heights);
    }

    /// Gives the index of a crossing to give up, unless the rounds settle.
    [[nodiscard]] std::optional<std::size_t> lift(const std::vector<Crossing>& crossings) {
        constexpr std::size_t rounds_to_settle = 24;
        constexpr std::size_t most_stacked = 200;
        const std::size_t rounds = std::min(crossings.size() + meetings_.size(), most_stacked) + rounds_to_settle;
        std::vector<std::size_t> times_blocked(crossings.size());
        start();
        for (std::size_t round = 0; round < rounds; ++round) {
            for (std::size_t i = 0; i < crossings.size(); ++i) {
                if (!is_clear(crossings[i])) {
                    bound_over(crossings[i]);
                    ++times_blocked[i];
                }
            }
            std::ranges::for_each(meetings_, [&](const Meeting& meeting) { bound_together(meeting); });
            if (!raise_to_bounds()) {
                return std::nullopt;
            }
        }
        const std::size_t often = std::ranges::max(times_blocked) / 2;
        const auto hope = [&](std::size_t i) {
            return std::pair(times_blocked[i] <= often, room_for_ramp(crossings[i]));
        };
        std::size_t worst = 0;
        for (std::size_t i = 1; i < crossings.size(); ++i) {
            worst = hope(i) < hope(worst) ? i : worst;
        }
        return worst;
    }

    [[nodiscard]] std::vector<Levels> take_heights() { return std::move(heights_); }

private:
    /// How far the upper path must be above the lower at a pair of stations.
    [[nodiscard]] double needed(const Crossing& crossing, std::size_t over, std::size_t under) const {
        constexpr double rounding = 1e-9;
        return headroom_ - rounding + roads_[crossing.lower].stations[under].rises.y -
               roads_[crossing.upper].stations[over].rises.x;
    }

    [[nodiscard]] bool is_lifted(const Crossing& crossing, std::size_t over) const {
        return heights_[crossing.upper][over] > roads_[crossing.upper].heights[over];
    }

    void bound(std::size_t road, std::size_t station, double height) {
        bounds_[road].resize(heights_[road].size(), -infinity);
        bounds_[road][station] = std::max(bounds_[road][station], height);
        has_new_bounds_.insert(road);
    }

    void bound_over(const Crossing& crossing) {
        for (const auto& [over, under] : crossing.pairs) {
            bound(crossing.upper, over, heights_[crossing.lower][under] + needed(crossing, over, under) + spare_lift);
        }
    }

    /// Roads that meet are lifted alike there, so that a ramp runs on from one to the next.
    void bound_together(const Meeting& meeting) {
        constexpr double same_lift = 1e-3;
        const auto lift_of = [&](const auto& side) {
            return heights_[side.first][side.second] - roads_[side.first].heights[side.second];
        };
        const double lift = std::max(lift_of(meeting[0]), lift_of(meeting[1]));
        for (const auto& side : meeting) {
            if (lift_of(side) < lift - same_lift) {
                bound(side.first, side.second, roads_[side.first].heights[side.second] + lift);
            }
        }
    }

    /// Gives whether any road had new bounds.
    bool raise_to_bounds() {
        const std::vector<std::size_t> raised(has_new_bounds_.begin(), has_new_bounds_.end());
        has_new_bounds_.clear();
        parallel_for(raised.size(), [&](std::size_t i) {
            const StationedRoad& road = roads_[raised[i]];
            heights_[raised[i]] = on_ramps(road.heights, ramps_over(bounds_[raised[i]], road.stationing, limits_),
                                           road.stationing, limits_.radius);
        });
        return !raised.empty();
    }

    const std::vector<StationedRoad>& roads_;
    std::vector<Meeting> meetings_;
    double headroom_;
    GradeLimits limits_;
    std::vector<Levels> heights_;
    std::vector<Levels> bounds_;
    std::set<std::size_t> has_new_bounds_;
};

}  // namespace

std::vector<Crossing> lift_over_crossings(std::vector<StationedRoad>& roads, const std::vector<Meeting>& meetings,
                                          double headroom, const GradeLimits& limits) {
    Lifter lifter(roads, meetings, headroom, limits);
    lifter.start();
    std::vector<Crossing> crossings;
    std::vector<Crossing> given_up;
    for (Crossing& crossing : find_crossings(roads, meetings)) {
        const bool is_hopeless = lifter.room_for_ramp(crossing) < 0 && !lifter.is_clear(crossing);
        (is_hopeless ? given_up : crossings).push_back(std::move(crossing));
    }
    while (const std::optional<std::size_t> worst = lifter.lift(crossings)) {
        given_up.push_back(std::move(crossings[*worst]));
        crossings.erase(crossings.begin() + static_cast<std::ptrdiff_t>(*worst));
    }
    std::erase_if(given_up, [&](const Crossing& crossing) { return lifter.is_clear(crossing); });
    std::vector<Levels> heights = lifter.take_heights();
    for (std::size_t i = 0; i < roads.size(); ++i) {
        roads[i].heights = std::move(heights[i]);
    }
    return given_up;
}

}  // namespace splinecast
