// A crossing is a lower bound on its upper road. A ramp may lift the lower road of another crossing, so bounds and
// ramps are worked out in rounds, as in Bellman and Ford's shortest paths. If the rounds do not settle, some crossings
// are lifting each other without end, and the one with the least room for its ramp is given up.
#include "path/grade/headroom.hpp"

#include <span>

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
    Lifter(const std::vector<StationedRoad>& roads, double headroom, const GradeLimits& limits)
        : roads_(roads), headroom_(headroom), limits_(limits) {}

    /// How much more than the headroom a ramp could gain between the two sides of a crossing.
    [[nodiscard]] double room_for_ramp(const Crossing& crossing) const {
        double least = infinity;
        for (const auto& [over, under] : crossing.upper == crossing.lower ? std::span(crossing.pairs) : Pairs()) {
            least = std::min(least, roads_[crossing.upper].distance_between(over, under) * limits_.grade -
                                        needed(crossing, over, under));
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

    /// Gives the indices of the crossings that were still not clear in the last rounds.
    [[nodiscard]] std::vector<std::size_t> lift(const std::vector<Crossing>& crossings) {
        constexpr std::size_t rounds_to_settle = 24;
        constexpr std::size_t most_stacked = 200;
        const std::size_t rounds = std::min(crossings.size(), most_stacked) + rounds_to_settle;
        std::vector<std::size_t> unsettled;
        start();
        for (std::size_t round = 0; round < rounds; ++round) {
            const std::vector<std::size_t> blocked = run_round(crossings);
            if (blocked.empty()) {
                return {};
            }
            unsettled.insert(unsettled.end(), round + 4 < rounds ? blocked.end() : blocked.begin(), blocked.end());
        }
        return unsettled;
    }

    [[nodiscard]] std::vector<Levels> take_heights() { return std::move(heights_); }

private:
    using Pairs = std::span<const std::pair<std::size_t, std::size_t>>;

    /// How far the upper path must be above the lower at a pair of stations.
    [[nodiscard]] double needed(const Crossing& crossing, std::size_t over, std::size_t under) const {
        constexpr double rounding = 1e-9;
        return headroom_ - rounding + roads_[crossing.lower].stations[under].rises.y -
               roads_[crossing.upper].stations[over].rises.x;
    }

    [[nodiscard]] bool is_lifted(const Crossing& crossing, std::size_t over) const {
        return heights_[crossing.upper][over] > roads_[crossing.upper].heights[over];
    }

    /// Gives the indices of the crossings that were not clear.
    std::vector<std::size_t> run_round(const std::vector<Crossing>& crossings) {
        std::vector<std::size_t> blocked;
        std::vector<bool> has_new_bounds(roads_.size());
        for (std::size_t i = 0; i < crossings.size(); ++i) {
            if (const Crossing& crossing = crossings[i]; !is_clear(crossing)) {
                Levels& bounds = bounds_[crossing.upper];
                bounds.resize(heights_[crossing.upper].size(), -infinity);
                for (const auto& [over, under] : crossing.pairs) {
                    bounds[over] = std::max(
                        bounds[over], heights_[crossing.lower][under] + needed(crossing, over, under) + spare_lift);
                }
                has_new_bounds[crossing.upper] = true;
                blocked.push_back(i);
            }
        }
        parallel_for(roads_.size(), [&](std::size_t i) {
            if (const StationedRoad& road = roads_[i]; has_new_bounds[i]) {
                heights_[i] = on_ramps(road.heights, ramps_over(bounds_[i], road.stationing, limits_), road.stationing,
                                       limits_.radius);
            }
        });
        return blocked;
    }

    const std::vector<StationedRoad>& roads_;
    double headroom_;
    GradeLimits limits_;
    std::vector<Levels> heights_;
    std::vector<Levels> bounds_;
};

}  // namespace

std::vector<Crossing> lift_over_crossings(std::vector<StationedRoad>& roads, double headroom,
                                          const GradeLimits& limits) {
    Lifter lifter(roads, headroom, limits);
    lifter.start();
    std::vector<Crossing> crossings;
    std::vector<Crossing> given_up;
    for (Crossing& crossing : find_crossings(roads)) {
        const bool is_hopeless = lifter.room_for_ramp(crossing) < 0 && !lifter.is_clear(crossing);
        (is_hopeless ? given_up : crossings).push_back(std::move(crossing));
    }
    for (auto unsettled = lifter.lift(crossings); !unsettled.empty(); unsettled = lifter.lift(crossings)) {
        const auto worst = static_cast<std::ptrdiff_t>(
            std::ranges::min(unsettled, {}, [&](std::size_t i) { return lifter.room_for_ramp(crossings[i]); }));
        given_up.push_back(std::move(crossings[static_cast<std::size_t>(worst)]));
        crossings.erase(crossings.begin() + worst);
    }
    std::erase_if(given_up, [&](const Crossing& crossing) { return lifter.is_clear(crossing); });
    std::vector<Levels> heights = lifter.take_heights();
    for (std::size_t i = 0; i < roads.size(); ++i) {
        roads[i].heights = std::move(heights[i]);
    }
    return given_up;
}

}  // namespace splinecast
