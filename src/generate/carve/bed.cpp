#include "generate/carve/bed.hpp"

#include "core/distinct.hpp"
#include "core/parallel.hpp"
#include "path/offset/offset_legs.hpp"

namespace splinecast {
namespace {

/// Metres. A longer stretch would give a bank one reach over ground that differs too much.
constexpr double longest_bed_stretch = 16;

/// Metres that a stretch may stray from the bed: sideways, and by twisting, which only ever lowers it.
constexpr double bed_sway = 0.01;

struct PlacedRung {
    double distance = 0;
    Rung rung{};
};

Segment rung_in_plan(const Rung& rung) {
    return {in_plan(rung[0]), in_plan(rung[1])};
}

/// Chooses the rungs of a bed: few, but close enough for its stretches to follow it.
class Ladder {
public:
    explicit Ladder(const Bed& bed) : bed_(bed) {
        constexpr double depth_share = 0.1;
        constexpr double least_sag = 0.001;
        sag_ = std::clamp(depth_share * bed.options.depth, least_sag, bed_sway / 2);
    }

    /// Whether the bed turns on the spot there, by enough to need a fan of rungs.
    [[nodiscard]] bool is_corner(double distance) const {
        const Rung before = bed_.rung_at(distance, Approach::arriving);
        const Rung after = bed_.rung_at(distance);
        return std::max(glm::distance(before[0], after[0]), glm::distance(before[1], after[1])) > bed_sway / 2;
    }

    /// The rungs from one end of a leg with no corner to the other.
    [[nodiscard]] std::vector<PlacedRung> along(const Interval& leg) const {
        std::vector<double> distances;
        append_step_distances(bed_.line, leg.from, leg.to, distances);
        std::vector<PlacedRung> fine{{leg.from, bed_.rung_at(leg.from)}};
        for (const double distance : distances) {
            divide_to({distance, bed_.rung_at(distance)}, fine);
        }
        divide_to({leg.to, bed_.rung_at(leg.to, Approach::arriving)}, fine);
        std::vector<PlacedRung> kept{fine.front()};
        for (std::size_t first = 0, last = 1; last < fine.size(); ++last) {
            if (last + 1 == fine.size() || !can_skip(std::span(fine).subspan(first, last + 2 - first))) {
                kept.push_back(fine[first = last]);
            }
        }
        return kept;
    }

    /// The rungs between a corner's two legs: one along its mitre, or where that would be too long, a round fan.
    [[nodiscard]] std::vector<PlacedRung> round_corner(double distance) const {
        const Rung before = bed_.rung_at(distance, Approach::arriving);
        const Rung after = bed_.rung_at(distance);
        const Station station = bed_.line.at(distance);
        const Vec3 arriving = perpendicular_to(y_axis, bed_.line.at(distance, Approach::arriving).left);
        const double turn = angle_about(y_axis, arriving, station.left);
        const int parts = std::abs(turn) <= sharpest_mitre ? 2 : 4;
        std::vector<PlacedRung> fan;
        for (int part = 1; part < parts; ++part) {
            const double share = static_cast<double>(part) / parts;
            const auto end = [&](std::size_t side) {
                const Vec3 arm =
                    turned_about(y_axis, perpendicular_to(y_axis, before.at(side) - station.position), turn * share);
                return at_height(in_plan(station.position + arm / (parts == 2 ? std::cos(turn / 2) : 1)),
                                 std::lerp(before.at(side).y, after.at(side).y, share));
            };
            fan.push_back({distance, {end(0), end(1)}});
        }
        return fan;
    }

private:
    /// How far a rung is from the stretch between two others, as a fraction of what is allowed.
    [[nodiscard]] double straying(const PlacedRung& start, const PlacedRung& inner, const PlacedRung& end) const {
        double worst = 0;
        for (std::size_t side = 0; side < 2; ++side) {
            const Vec3 chord = end.rung.at(side) - start.rung.at(side);
            const Vec3 miss = inner.rung.at(side) - start.rung.at(side) -
                              chord * ((inner.distance - start.distance) / (end.distance - start.distance));
            const Vec3 across = perpendicular_to(unit_or(chord, Vec3(0)), miss);
            worst = std::max({worst, std::abs(across.y) / sag_, glm::length(in_plan(across)) / bed_sway});
        }
        return worst;
    }

    /// A short stretch may twist more, or a quick change of roll would take thousands of rungs.
    [[nodiscard]] static bool is_flat(const PlacedRung& start, const PlacedRung& end) {
        constexpr double short_stretch = 2;
        const Vec3 normal = unit_or(glm::cross(end.rung[1] - start.rung[0], end.rung[0] - start.rung[1]), y_axis);
        const Vec3 twist = (start.rung[0] + end.rung[1] - start.rung[1] - end.rung[0]) / 4.0;
        const double length = end.distance - start.distance;
        return length <= longest_bed_stretch &&
               std::abs(glm::dot(twist, normal)) <= bed_sway * std::max(1.0, short_stretch / length);
    }

    /// Half of what is allowed goes to this, and half to `can_skip`.
    void divide_to(const PlacedRung& end, std::vector<PlacedRung>& rungs) const {
        const PlacedRung start = rungs.back();
        const auto inner = [&](double share) {
            const double distance = std::lerp(start.distance, end.distance, share);
            return PlacedRung{distance, bed_.rung_at(distance)};
        };
        // The middle alone would miss a shape like an S, such as an eased change of roll.
        if (end.distance - start.distance > bed_sway &&
            (!is_flat(start, end) || straying(start, inner(1.0 / 3), end) > 0.5 ||
             straying(start, inner(2.0 / 3), end) > 0.5)) {
            divide_to(inner(0.5), rungs);
            divide_to(end, rungs);
        } else {
            rungs.push_back(end);
        }
    }

    [[nodiscard]] bool can_skip(std::span<const PlacedRung> rungs) const {
        constexpr std::size_t most_skipped = 64;
        return rungs.size() <= most_skipped && is_flat(rungs.front(), rungs.back()) &&
               std::ranges::all_of(rungs.subspan(1, rungs.size() - 2), [&](const PlacedRung& inner) {
                   return straying(rungs.front(), inner, rungs.back()) <= 0.5;
               });
    }

    const Bed& bed_;
    double sag_;
};

BedStretch stretch_between(const PlacedRung& start, const PlacedRung& end) {
    BedStretch stretch{{start.distance, end.distance}, start.rung, end.rung};
    if (const std::optional<Vec2> shares = crossing_of(rung_in_plan(start.rung), rung_in_plan(end.rung))) {
        const Vec2 forward = quarter_turned(in_plan(start.rung[0] - start.rung[1]));
        const std::size_t inner = glm::dot(in_plan(end.rung[0] - start.rung[0]), forward) < 0 ? 0 : 1;
        stretch.start.at(inner) = glm::mix(start.rung[0], start.rung[1], shares->x);
        stretch.end.at(inner) = glm::mix(end.rung[0], end.rung[1], shares->y);
        stretch.shape = BedStretch::Shape::folded;
    } else if (!crossing_of({in_plan(start.rung[0]), in_plan(end.rung[1])},
                            {in_plan(start.rung[1]), in_plan(end.rung[0])})) {
        stretch.shape = BedStretch::Shape::wrung;
    }
    return stretch;
}

}  // namespace

double bank_slope(double angle) {
    constexpr double steepest = 50;
    return std::min(steepest, std::tan(radians(angle)));
}

Vec2 BedStretch::heading() const {
    return in_plan(unit_or(perpendicular_to(y_axis, end[0] + end[1] - start[0] - start[1]), z_axis));
}

void BedStretch::append_facets(const Vec2& reaches, const std::array<std::optional<SquareEnd>, 2>& ends, double sign,
                               std::vector<Facet>& facets) const {
    constexpr double least_area = 1e-8;
    const Vec3 normal = glm::cross(end[1] - start[0], end[0] - start[1]);
    const bool from_left = glm::dot(start[0] + end[1] - start[1] - end[0], normal) * normal.y <= 0;
    for (std::size_t i = 0; i < (shape == Shape::wrung ? 4U : 2U); ++i) {
        const bool apex_is_right = i % 2 == 0;
        const Rung& apex = (from_left == (i < 2)) == apex_is_right ? end : start;
        Facet facet = apex_is_right ? Facet{{start[0], end[0], apex[1]}, {reaches.x, reaches.x, reaches.y}, ends}
                                    : Facet{{end[1], start[1], apex[0]}, {reaches.y, reaches.y, reaches.x}, ends};
        const double area = -face_normal(facet.corners).y;
        if (area < 0) {  // The path is upside down, or wrung.
            std::swap(facet.corners[0], facet.corners[1]);
        }
        std::ranges::for_each(facet.corners, [=](Vec3& corner) { corner.y *= sign; });
        if (std::abs(area) > least_area) {
            facets.push_back(facet);
        }
    }
}

// A road's tolerance is measured square to its surface, so under a steep one the bed needs a little more depth.
Rung Bed::rung_at(double distance, Approach approach) const {
    const Station station = line.at(distance, approach);
    constexpr double under_paving = 0.05;
    const Vec2 width = is_kerb ? Vec2(std::max(shoulder, bed_sway), under_paving)
                               : line.width_at(distance).value_or(Width{}).value + shoulder;
    constexpr double least_cosine = 0.1;
    const double steepness = 1 / std::max(least_cosine, std::abs(station.up.y)) - 1;
    const Vec3 middle =
        station.position - y_axis * (options.depth + std::min(options.depth, CarveOptions::default_depth) * steepness);
    return {middle + station.left * width.x, middle - station.left * width.y};
}

Support Bed::support_at(double distance) const {
    const auto holds = [&](const std::vector<Interval>& list) {
        const auto next = std::ranges::lower_bound(list, distance, {}, &Interval::to);
        return next != list.end() && next->from <= distance;
    };
    if (holds(junctions)) {
        return Support::junction;
    }
    if (holds(tunnels)) {
        return Support::tunnel;
    }
    return holds(bridges) ? Support::bridge : Support::ground;
}

double Bed::mean_width() const {
    double area = 0;
    for (const BedStretch& stretch : stretches) {
        const Rung middle = rung_at((stretch.along.from + stretch.along.to) / 2);
        area += glm::distance(middle[0], middle[1]) * stretch.along.length();
    }
    return area / line.length();
}

void Bed::lay_out() {
    // A road and its bed may each stray sideways, and a steep bank would rise through the road in that much room.
    constexpr double straying = 0.025;
    shoulder = std::max(options.shoulder, straying - CarveOptions::default_depth / (2 * bank_slope(options.cut_slope)));
    constexpr double longest_leg = 500;  // Legs are shared among threads.
    const Ladder ladder(*this);
    std::vector<double> stops{0, line.length()};
    for (const Kink& kink : line.curve().kinks()) {
        if (ladder.is_corner(kink.distance)) {
            stops.push_back(kink.distance);
        }
    }
    for (const std::vector<Interval>* list : {&bridges, &tunnels, &junctions}) {
        for (const Interval& interval : *list) {
            stops.insert(stops.end(), {interval.from, interval.to});
        }
    }
    for (int leg = 1; leg * longest_leg < line.length(); ++leg) {
        stops.push_back(leg * longest_leg);
    }
    sort_distinct(stops);
    std::vector<std::vector<PlacedRung>> legs(stops.size() - 1);
    parallel_for(legs.size(), [&](std::size_t leg) {
        const double end = stops[leg + 1];
        legs[leg] = ladder.along({stops[leg], end});
        if (end == line.length() && !line.closed()) {
            return;
        }
        if (ladder.is_corner(end)) {
            std::ranges::copy(ladder.round_corner(end), std::back_inserter(legs[leg]));
        } else {
            legs[leg].pop_back();
        }
        legs[leg].push_back({end, rung_at(end)});  // The next leg starts with the same bits.
    });
    stretches.clear();
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        const Support support = support_at((stops[leg] + stops[leg + 1]) / 2);
        for (std::size_t i = 0; i + 1 < legs[leg].size(); ++i) {
            stretches.push_back(stretch_between(legs[leg][i], legs[leg][i + 1]));
            stretches.back().support = support;
        }
    }
}

}  // namespace splinecast
