#include "network/shape/fillets.hpp"

#include <utility>

namespace splinecast {
namespace {

/// The angle from one direction to another: positive at a corner of the paving that is concave.
double concave_turn(const Vec2& from, const Vec2& to) {
    return std::atan2(plan_cross(to, from), glm::dot(from, to));
}

/// An outline, measured along its edges.
class Perimeter {
public:
    explicit Perimeter(const Outline& outline) : outline_(outline) {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const auto [from, to] = edge_of(outline, i);
            starts_.push_back(starts_.back() + glm::distance(from, to));
        }
    }

    struct Spot {
        Vec2 place{};
        Vec2 way{};
    };

    [[nodiscard]] double length() const { return starts_.back(); }
    [[nodiscard]] double start_of(std::size_t edge) const { return starts_[edge]; }
    [[nodiscard]] double wrapped(double distance) const {
        return distance - std::floor(distance / length()) * length();
    }

    [[nodiscard]] Vec2 way_of(std::size_t edge) const {
        const auto [from, to] = edge_of(outline_, edge % outline_.size());
        return glm::normalize(to - from);
    }

    [[nodiscard]] Spot at(double distance) const {
        distance = wrapped(distance);
        const auto edge = static_cast<std::size_t>(std::upper_bound(starts_.begin() + 1, starts_.end() - 1, distance) -
                                                   starts_.begin() - 1);
        return {outline_[edge].place + way_of(edge) * (distance - starts_[edge]), way_of(edge)};
    }

private:
    const Outline& outline_;
    std::vector<double> starts_{0};
};

/// A point of an outline that no arc may pass: a corner that is to be rounded itself, a sharp one, or a mouth's.
struct Stop {
    double distance = 0;
    std::optional<Fillet> fillet;
    double tangent = 0;  // How far its arc runs along each kerb.
};

/// The points of a biarc, with both its ends. Empty if the two spots do not turn toward each other, or turn by much
/// over a half circle.
Polygon arc_between(const Perimeter::Spot& start, const Perimeter::Spot& end) {
    constexpr double widest_step = radians(7.5);
    constexpr double short_chord = 0.53;  // Metres. Within that turn it sags by under 9 mm.
    const Vec2 chord = end.place - start.place;
    const double before = concave_turn(start.way, chord);
    const double after = concave_turn(chord, end.way);
    constexpr double widest_turn = radians(200);
    if (!(before > 0 && after > 0 && before + after < widest_turn)) {
        return {};
    }
    const auto turned = [](const Vec2& way, double angle) {
        return way * std::cos(angle) - quarter_turned(way) * std::sin(angle);
    };
    const double lean = (before - after) / 4;
    const Vec2 joint = start.place + turned(chord, -(before + after) / 4) / (2 * std::cos((before + after) / 4));
    Polygon points{start.place};
    const auto add_arc = [&](const Vec2& from, const Vec2& to, double turn) {
        const double length = glm::distance(from, to);
        const double for_sag = std::sqrt(std::abs(turn) * length / (2 * 4 * outline_tolerance));
        const double steps = std::ceil(std::max(std::abs(turn) / widest_step, std::min(for_sag, length / short_chord)) -
                                       outline_tolerance);
        for (int step = 1; step < steps; ++step) {
            const double half = turn / 2 * step / steps;
            points.push_back(from + turned(to - from, half - turn / 2) * (std::sin(half) / std::sin(turn / 2)));
        }
        points.push_back(to);
    };
    add_arc(start.place, joint, before + 2 * lean);
    add_arc(joint, end.place, after - 2 * lean);
    return points;
}

class CornerRounder {
public:
    CornerRounder(const std::vector<Outline>& outlines, const FilletRules& rules) : rules_(rules) {
        for (const Outline& outline : outlines) {
            for (std::size_t i = 0; i < outline.size(); ++i) {
                border_.push_back(edge_of(outline, i));
            }
        }
        tree_ = tree_of_segments(border_);
    }

    void round(Outline& outline, std::vector<Fillet>& fillets) const {
        const Perimeter perimeter(outline);
        std::vector<Stop> stops = stops_of(outline, perimeter);
        share_room(stops, perimeter);
        std::erase_if(stops, [](const Stop& stop) { return !stop.fillet; });
        for (Stop& stop : stops) {
            fit_arc(stop, perimeter);
            fillets.push_back(*stop.fillet);
        }
        std::erase_if(stops, [](const Stop& stop) { return stop.fillet->arc.empty(); });
        outline = with_arcs(outline, perimeter, stops);
    }

private:
    /// The inside of one road's own corner is no corner of the junction.
    [[nodiscard]] bool is_own_corner(const std::array<RoadEdges::Found, 2>& kerbs) const {
        const auto& [arriving, leaving] = kerbs;
        return arriving.stretch == leaving.stretch && arriving.place.side == leaving.place.side &&
               std::max(arriving.gap, leaving.gap) < outline_tolerance &&
               std::abs(arriving.place.distance - leaving.place.distance) <=
                   3 * rules_.map.width_at({arriving.place.road, arriving.place.distance});
    }

    [[nodiscard]] std::vector<Stop> stops_of(const Outline& outline, const Perimeter& perimeter) const {
        constexpr double slightest_corner = radians(12);
        constexpr double sharpest_passed = radians(25);
        std::vector<Stop> stops;
        for (std::size_t i = 0, last = outline.size() - 1; i < outline.size(); last = i++) {
            const double turn = concave_turn(perimeter.way_of(last), perimeter.way_of(i));
            const Vec2& place = outline[i].place;
            if (!outline[last].is_kerb() || !outline[i].is_kerb() || turn < -sharpest_passed) {
                stops.push_back({perimeter.start_of(i)});
            } else if (turn > slightest_corner) {
                const std::array kerbs{rules_.edges.beside(edge_of(outline, last))[1],
                                       rules_.edges.beside(edge_of(outline, i))[0]};
                if (!is_own_corner(kerbs)) {
                    stops.push_back({perimeter.start_of(i), Fillet{place, turn, kerbs, kerbs}});
                }
            }
        }
        return stops;
    }

    /// The tangent that gives the radius, if there is that much room. Where the kerbs curve, it takes a few tries.
    [[nodiscard]] double tangent_for(const Stop& stop, const Perimeter& perimeter, double room) const {
        constexpr int most_tries = 8;
        room = std::min(room, longest_tangent(rules_.radius));
        double tangent = std::min(room, rules_.radius * std::tan(stop.fillet->turn / 2));
        for (int i = 0; i < most_tries && tangent > 0; ++i) {
            const Perimeter::Spot start = perimeter.at(stop.distance - tangent);
            const Perimeter::Spot end = perimeter.at(stop.distance + tangent);
            const Vec2 chord = end.place - start.place;
            const double turn = concave_turn(start.way, chord) + concave_turn(chord, end.way);
            const double wanted = 2 * rules_.radius * std::sin(turn / 2) / glm::length(chord);
            const double next = std::min(room, tangent * std::clamp(std::sqrt(std::max(0.0, wanted)), 0.5, 2.0));
            if (std::abs(std::exchange(tangent, next) - next) < outline_tolerance) {
                break;
            }
        }
        return tangent;
    }

    /// Two arcs that want more of one kerb than there is both shrink by one factor.
    void share_room(std::vector<Stop>& stops, const Perimeter& perimeter) const {
        constexpr double usable_share = 0.98;
        const auto room_after = [&](std::size_t i) {
            const double apart = perimeter.wrapped(stops[(i + 1) % stops.size()].distance - stops[i].distance);
            return usable_share * (stops.size() == 1 ? perimeter.length() : apart);
        };
        std::vector<double> wanted(stops.size());
        for (std::size_t i = 0, last = stops.size() - 1; i < stops.size(); last = i++) {
            wanted[i] =
                stops[i].fillet ? tangent_for(stops[i], perimeter, std::min(room_after(last), room_after(i))) : 0;
        }
        const auto factor_after = [&](std::size_t i) {
            const double both = wanted[i] + wanted[(i + 1) % stops.size()];
            return both > room_after(i) ? room_after(i) / both : 1;
        };
        for (std::size_t i = 0, last = stops.size() - 1; i < stops.size(); last = i++) {
            stops[i].tangent = wanted[i] * std::min(factor_after(last), factor_after(i));
        }
    }

    /// The arc's first chord and its last lie along the kerbs, and so may graze them.
    [[nodiscard]] bool is_clear(const Polygon& arc, const EdgePlace& beside) const {
        bool clear = !arc.empty();
        for (std::size_t i = 1; clear && i + 2 < arc.size(); ++i) {
            const Segment chord{arc[i], arc[i + 1]};
            tree_.visit(bounds_of_segment(chord),
                        [&](std::size_t edge) { clear = clear && !crossing_of(chord, border_[edge]); });
            clear = clear && !rules_.is_taken(chord, {beside.road, beside.distance});
        }
        return clear;
    }

    void fit_arc(Stop& stop, const Perimeter& perimeter) const {
        constexpr double shortest_tangent = 0.05;
        constexpr double shrinking = 0.7;
        Fillet& fillet = *stop.fillet;
        for (; stop.tangent > shortest_tangent; stop.tangent *= shrinking) {
            const Perimeter::Spot start = perimeter.at(stop.distance - stop.tangent);
            const Perimeter::Spot end = perimeter.at(stop.distance + stop.tangent);
            if (Polygon arc = arc_between(start, end); is_clear(arc, fillet.at_corner[0].place)) {
                fillet.arc = std::move(arc);
                fillet.tangents = {rules_.edges.nearest(start.place, start.way),
                                   rules_.edges.nearest(end.place, end.way)};
                return;
            }
        }
    }

    [[nodiscard]] static Outline with_arcs(const Outline& outline, const Perimeter& perimeter,
                                           const std::vector<Stop>& stops) {
        std::vector<std::pair<double, OutlinePoint>> points;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const double distance = perimeter.start_of(i);
            const auto is_rounded_off = [&](std::size_t stop) {
                const Stop& own = stops[stop % stops.size()];
                return std::abs(std::remainder(distance - own.distance, perimeter.length())) <= own.tangent;
            };
            const auto next = static_cast<std::size_t>(std::ranges::lower_bound(stops, distance, {}, &Stop::distance) -
                                                       stops.begin());
            if (stops.empty() || !(is_rounded_off(next) || is_rounded_off(next + stops.size() - 1))) {
                points.emplace_back(distance, outline[i]);
            }
        }
        for (const auto& [distance, fillet, tangent] : stops) {
            const std::size_t last = fillet->arc.size() - 1;
            for (std::size_t i = 0; i <= last; ++i) {
                const double share = static_cast<double>(i) / static_cast<double>(last);
                points.emplace_back(perimeter.wrapped(distance + tangent * (2 * share - 1)),
                                    OutlinePoint{fillet->arc[i],
                                                 i < last ? Border::corner : Border::kerb,
                                                 0,
                                                 {fillet->tangents[0].place, fillet->tangents[1].place}});
            }
        }
        std::ranges::stable_sort(points, {}, [](const auto& point) { return point.first; });
        Outline rounded(points.size());
        std::ranges::transform(points, rounded.begin(), [](const auto& point) { return point.second; });
        return rounded;
    }

    const FilletRules& rules_;
    std::vector<Segment> border_;
    PlanTree tree_;
};

}  // namespace

std::vector<Fillet> round_corners(std::vector<Outline>& outlines, const FilletRules& rules) {
    const CornerRounder rounder(outlines, rules);
    std::vector<Fillet> fillets;
    for (Outline& outline : outlines) {
        rounder.round(outline, fillets);
    }
    return fillets;
}

}  // namespace splinecast
