#include "network/surface/road_ties.hpp"

namespace splinecast {
namespace {

/// Ties two roads at the place between them, so that if they are banked they lie in one plane.
Tie tie_between(const Roadmap& map, const JunctionShape& shape, const std::array<RoadEdges::Found, 2>& kerbs) {
    std::array<Station, 2> stations;
    Vec2 widths{};
    for (int i = 0; const auto& [stretch, edge, gap] : kerbs) {
        stations.at(static_cast<std::size_t>(i)) = map.path(edge.road).at(edge.distance);
        widths[i++] = map.width_at({edge.road, edge.distance});
    }
    const Vec2 place = in_plan(glm::mix(stations[0].position, stations[1].position, widths.x / (widths.x + widths.y)));
    Tie tie;
    for (const auto& [stretch, edge, gap] : kerbs) {
        const Station& station = stations.at(tie.size());
        const double aside = glm::dot(place - in_plan(station.position), in_plan(station.left));
        tie.push_back({edge.road, map.path(edge.road).wrapped(edge.distance),
                       goes_through(map, shape.stretches[stretch]) ? map.width_at({edge.road, edge.distance}) : 0,
                       station.left.y * aside});
    }
    return tie;
}

void add_nose_ties(const Roadmap& map, const JunctionShape& shape, const Fillet& nose, std::vector<Tie>& ties) {
    constexpr double least_turn = radians(145);
    constexpr double interval = 15;
    const auto is_shared = [&](const std::array<RoadEdges::Found, 2>& kerbs) {
        const auto is_within = [&](const RoadEdges::Found& own) {
            const Interval& along = shape.stretches[own.stretch].along;
            return own.place.distance > along.from + interval / 2 && own.place.distance < along.to - interval / 2;
        };
        const RoadPlace a{kerbs[0].place.road, kerbs[0].place.distance};
        const RoadPlace b{kerbs[1].place.road, kerbs[1].place.distance};
        const PlanRung first = map.rung_at(a, Approach::leaving);
        const PlanRung second = map.rung_at(b, Approach::leaving);
        return std::ranges::all_of(kerbs, is_within) &&
               glm::distance(first.middle, second.middle) < map.width_at(a) + map.width_at(b) &&
               std::abs(glm::dot(first.leftward, second.leftward)) > -std::cos(least_turn);
    };
    std::array<RoadEdges::Found, 2> kerbs = nose.tangents;
    for (bool goes_on = nose.turn >= least_turn; goes_on; goes_on = is_shared(kerbs)) {
        ties.push_back(tie_between(map, shape, kerbs));
        kerbs[0].place.distance += kerbs[0].place.side * interval;
        kerbs[1].place.distance -= kerbs[1].place.side * interval;
    }
}

/// A road that ends on a banked one climbs to its edge, and not only to its middle.
void add_bank_ties(const Roadmap& map, const RoadPlace& main, const RoadPlace& end, std::vector<Tie>& ties) {
    constexpr double least_bank = 0.02;
    constexpr double least_sine = 0.5;
    const Station station = map.path(main.road).at(main.distance);
    const Spline& path = map.path(end.road);
    const double direction = end.distance == 0 ? 1 : -1;
    const double sine = glm::dot(in_plan(path.at(end.distance).forward), in_plan(station.left)) * direction;
    const Vec2 sides = map.path(main.road).width_at(main.distance).value_or(Vec2(0));
    const double aside = sine > 0 ? sides.x : -sides.y;
    if (std::abs(station.left.y) > least_bank && std::abs(sine) > least_sine && aside / sine < path.length() / 2) {
        const double distance = end.distance + direction * aside / sine;
        const double ahead =
            glm::dot(path.at(distance).position - station.position, glm::cross(level_left(station.forward), y_axis));
        ties.push_back(
            {{main.road,
              std::clamp(map.path(main.road).wrapped(main.distance + ahead), 0.0, map.path(main.road).length()), 1,
              station.left.y * aside},
             {end.road, distance, 0}});
    }
}

}  // namespace

std::vector<Tie> meeting_ties(const Roadmap& map, const std::vector<RoadNode>& nodes, const Contacts& contacts) {
    std::vector<Tie> ties;
    for (const RoadNode& node : nodes) {
        const bool has_only_ends = std::ranges::all_of(node.touches, &RoadNode::Touch::is_end);
        Tie& tie = ties.emplace_back();
        for (const auto& [place, is_end] : node.touches) {
            tie.push_back({place.road, place.distance, is_end && !has_only_ends ? 0 : map.width_at(place)});
        }
    }
    for (const auto& [a, b] : contacts.crossings) {
        ties.push_back({{a.road, a.distance, map.width_at(a)}, {b.road, b.distance, map.width_at(b)}});
    }
    return ties;
}

std::vector<Tie> edge_ties(const Roadmap& map, const std::vector<RoadNode>& nodes,
                           const std::vector<JunctionShape>& shapes) {
    std::vector<Tie> ties;
    for (const RoadNode& node : nodes) {
        const auto main = std::ranges::find(node.touches, false, &RoadNode::Touch::is_end);
        for (const auto& [place, is_end] : node.touches) {
            if (is_end && main != node.touches.end()) {
                add_bank_ties(map, main->place, place, ties);
            }
        }
    }
    for (const JunctionShape& shape : shapes) {
        std::ranges::for_each(shape.fillets, [&](const Fillet& fillet) { add_nose_ties(map, shape, fillet, ties); });
    }
    return ties;
}

}  // namespace splinecast
