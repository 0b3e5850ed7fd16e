#include "path/grade/crossings.hpp"

#include <map>
#include <set>

#include "core/job.hpp"
#include "splinecast/box_tree.hpp"

namespace splinecast {
namespace {

constexpr double meeting_distance = 0.5;  // Metres in plan.

/// The stretch of a road from one station to the next.
struct RoadLeg {
    std::size_t road = 0;
    std::size_t station = 0;
    Segment line{};
};

/// A place on a leg.
struct LegPlace {
    const StationedRoad& road;
    std::size_t station;
    double share;

    [[nodiscard]] double height() const {
        return std::lerp(road.heights[station], road.heights[(station + 1) % road.heights.size()], share);
    }

    [[nodiscard]] bool is_at_an_end() const {
        const double along = static_cast<double>(station) + share;
        const double to_end = static_cast<double>(road.stations.size() - 1) - along;
        return !road.stationing.closed && std::min(along, to_end) * road.stationing.step <= meeting_distance;
    }
};

double distance_between(const Segment& a, const Segment& b) {
    return crossing_of(a, b) ? 0
                             : std::min({distance_to_segment(a[0], b), distance_to_segment(a[1], b),
                                         distance_to_segment(b[0], a), distance_to_segment(b[1], a)});
}

class CrossingFinder {
public:
    explicit CrossingFinder(const std::vector<StationedRoad>& roads) : roads_(roads) {
        for (std::size_t road = 0; road < roads.size(); ++road) {
            const std::vector<StationedRoad::Station>& stations = roads[road].stations;
            for (std::size_t i = 0; i + (roads[road].stationing.closed ? 0 : 1) < stations.size(); ++i) {
                legs_.push_back({road, i, {stations[i].place, stations[(i + 1) % stations.size()].place}});
            }
        }
        for (const RoadLeg& leg : legs_) {
            const auto [from, to] = leg.line;
            items_.push_back({items_.size(), {at_height(glm::min(from, to), 0), at_height(glm::max(from, to), 0)}});
        }
        tree_ = BoxTree(items_);
    }

    [[nodiscard]] std::vector<Crossing> crossings(const std::vector<Meeting>& meetings) && {
        for (const auto& [first, second] : meetings) {
            for (const std::size_t a : around(roads_[first.first], first.second)) {
                for (const std::size_t b : around(roads_[second.first], second.second)) {
                    met_.insert(name_of_pair({first.first, a}, {second.first, b}));
                }
            }
        }
        for (const BoxTree::Item& item : items_) {
            stop_if_cancelled();
            tree_.query(item.bounds, [&](const BoxTree::Item& other) {
                if (other.id > item.id) {
                    try_legs(legs_[item.id], legs_[other.id]);
                }
            });
        }
        return std::move(crossings_);
    }

    [[nodiscard]] std::vector<Meeting> meetings() const {
        std::vector<Meeting> found;
        for (std::size_t road = 0; road < roads_.size(); ++road) {
            if (!roads_[road].stationing.closed) {
                add_meetings(road, 0, found);
                add_meetings(road, roads_[road].stations.size() - 1, found);
            }
        }
        return found;
    }

private:
    /// Both roads and both stations of a pair.
    using PairName = std::array<std::pair<std::size_t, std::size_t>, 2>;

    [[nodiscard]] static PairName name_of_pair(const PairName::value_type& a, const PairName::value_type& b) {
        return {std::min(a, b), std::max(a, b)};
    }

    /// Adds a meeting with the nearest station of each road that passes this end at about its height.
    void add_meetings(std::size_t road, std::size_t end, std::vector<Meeting>& meetings) const {
        constexpr double same_level = 2;
        const StationedRoad& own = roads_[road];
        const Vec2& place = own.stations[end].place;
        std::map<std::size_t, std::pair<double, std::size_t>> nearest;
        tree_.query({at_height(place - meeting_distance, 0), at_height(place + meeting_distance, 0)},
                    [&](const BoxTree::Item& item) {
                        const RoadLeg& leg = legs_[item.id];
                        const StationedRoad& other = roads_[leg.road];
                        const bool is_own_end = leg.road == road && own.distance_between(end, leg.station) <=
                                                                        2 * (meeting_distance + own.stationing.step);
                        if (is_own_end || distance_to_segment(place, leg.line) > meeting_distance ||
                            std::abs(other.heights[leg.station] - own.heights[end]) > same_level) {
                            return;
                        }
                        for (const std::size_t station : {leg.station, (leg.station + 1) % other.stations.size()}) {
                            const std::pair candidate(glm::distance(place, other.stations[station].place), station);
                            auto& best = nearest.try_emplace(leg.road, candidate).first->second;
                            best = std::min(best, candidate);
                        }
                    });
        for (const auto& [other, found] : nearest) {
            meetings.push_back({{{road, end}, {other, found.second}}});
        }
    }

    /// Legs are lengthened a hair, so that a crossing just at a station cannot slip between two of them.
    void try_legs(const RoadLeg& earlier, const RoadLeg& later) {
        constexpr double hair = 1e-6;
        constexpr double same_height = 0.05;
        const auto longer = [](const Segment& line) {
            return Segment{glm::mix(line[0], line[1], -hair), glm::mix(line[0], line[1], 1 + hair)};
        };
        const StationedRoad& road = roads_[earlier.road];
        const bool are_neighbours = earlier.road == later.road &&
                                    road.distance_between(earlier.station, later.station) < 3 * road.stationing.step;
        const std::optional<Vec2> shares = crossing_of(longer(earlier.line), longer(later.line));
        if (are_neighbours || !shares) {
            return;
        }
        const LegPlace first{road, earlier.station, shares->x};
        const LegPlace second{roads_[later.road], later.station, shares->y};
        if (first.is_at_an_end() || second.is_at_an_end() ||
            met_.contains(name_of_pair({earlier.road, earlier.station}, {later.road, later.station}))) {
            return;
        }
        const MapLevel& own = first.road.stations[first.station].level;
        const MapLevel& other = second.road.stations[second.station].level;
        const double rise = first.height() - second.height();
        const bool is_first_upper = std::tuple(own.layer, std::abs(rise) > same_height ? rise : 0, own.structure) >
                                    std::tuple(other.layer, 0.0, other.structure);
        is_first_upper ? add(earlier, later) : add(later, earlier);
    }

    [[nodiscard]] bool claim(const Crossing& crossing, std::size_t upper, std::size_t lower) {
        return claimed_.insert(name_of_pair({crossing.upper, upper}, {crossing.lower, lower})).second;
    }

    /// Floods outward from where the two cross, over the pairs of stations whose cross-sections touch. On one road it
    /// keeps to pairs that are well apart, since each station touches its neighbours.
    void add(const RoadLeg& upper_leg, const RoadLeg& lower_leg) {
        Crossing crossing{upper_leg.road, lower_leg.road, {{upper_leg.station, lower_leg.station}}};
        if (!claim(crossing, upper_leg.station, lower_leg.station)) {
            return;
        }
        const StationedRoad& upper = roads_[crossing.upper];
        const StationedRoad& lower = roads_[crossing.lower];
        const double least_apart =
            &upper == &lower ? upper.distance_between(upper_leg.station, lower_leg.station) / 2 : 0;
        const double touching = upper.stationing.step + lower.stationing.step;
        for (std::size_t i = 0; i < crossing.pairs.size(); ++i) {
            stop_if_cancelled();
            for (const std::size_t over : around(upper, crossing.pairs[i].first)) {
                for (const std::size_t under : around(lower, crossing.pairs[i].second)) {
                    if ((least_apart == 0 || upper.distance_between(over, under) >= least_apart) &&
                        distance_between(upper.stations[over].across, lower.stations[under].across) <= touching &&
                        claim(crossing, over, under)) {
                        crossing.pairs.emplace_back(over, under);
                    }
                }
            }
        }
        crossings_.push_back(std::move(crossing));
    }

    [[nodiscard]] static std::array<std::size_t, 3> around(const StationedRoad& road, std::size_t station) {
        const std::size_t count = road.stations.size();
        if (road.stationing.closed) {
            return {(station + count - 1) % count, station, (station + 1) % count};
        }
        return {station == 0 ? 0 : station - 1, station, std::min(station + 1, count - 1)};
    }

    const std::vector<StationedRoad>& roads_;
    std::vector<RoadLeg> legs_;
    std::vector<BoxTree::Item> items_;
    BoxTree tree_;
    std::set<PairName> claimed_;
    std::set<PairName> met_;
    std::vector<Crossing> crossings_;
};

}  // namespace

double StationedRoad::distance_between(std::size_t a, std::size_t b) const {
    const std::size_t apart = std::max(a, b) - std::min(a, b);
    return stationing.step * static_cast<double>(stationing.closed ? std::min(apart, stations.size() - apart) : apart);
}

std::vector<Meeting> find_meetings(const std::vector<StationedRoad>& roads) {
    return CrossingFinder(roads).meetings();
}

std::vector<Crossing> find_crossings(const std::vector<StationedRoad>& roads, const std::vector<Meeting>& meetings) {
    return CrossingFinder(roads).crossings(meetings);
}

}  // namespace splinecast
