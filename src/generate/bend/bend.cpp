#include "generate/bend/bend.hpp"

#include <algorithm>

namespace splinecast {
namespace {

/// A mitre whose lean and twist add up to less than this does not affect the normals as it fades.
constexpr double least_shaded_fade = 0.02;

void twist_station(PosedStation& station, double angle) {
    if (angle != 0) {
        const Vec3 way = station.lean_way();
        station.left = turned_about(way, station.left, angle);
        station.up = turned_about(way, station.up, angle);
    }
}

Mitre::Leg make_leg(PosedStation station, double twist, const Vec3& plane_normal, const std::vector<Vec2>& outline) {
    twist_station(station, twist);
    const Vec2 lean = Vec2(glm::dot(station.left, plane_normal), glm::dot(station.up, plane_normal)) /
                      -glm::dot(station.forward, plane_normal);
    double depth = 0;
    for (const Vec2& corner : outline) {
        const Vec2 point = corner * station.scale + Vec2(station.shift, 0);
        depth = std::max(depth, std::abs(glm::dot(lean, point)) + std::abs(twist) * glm::length(point));
    }
    return {lean, twist, Mitre::reach_per_depth * depth};
}

/// Where two mitres would overlap, both fade over the whole leg between them, which is the gentlest they can be.
void limit_reaches(std::vector<Mitre>& mitres, const Interval& run) {
    for (std::size_t i = 0; i + 1 < mitres.size(); ++i) {
        const double leg = mitres[i + 1].distance - mitres[i].distance;
        if (mitres[i].leaving.reach + mitres[i + 1].arriving.reach > leg) {
            mitres[i].leaving.reach = mitres[i + 1].arriving.reach = leg;
        }
    }
    if (!run.ring && !mitres.empty()) {
        Mitre& first = mitres.front();
        Mitre& last = mitres.back();
        first.arriving.reach = std::min(first.arriving.reach, first.distance - run.from);
        last.leaving.reach = std::min(last.leaving.reach, run.to - last.distance);
    }
}

Section leaning_section(const PosedStation& at, const Vec2& lean_rate, double slide) {
    const Vec3 way = at.lean_way();
    const Vec3 way_rate = at.in_lean_plane(at.curvature);
    const Vec3 across = at.left + way * at.lean.x;
    const Vec3 up = at.up + way * at.lean.y;
    const Vec3 across_rate =
        way * lean_rate.x - at.forward * glm::dot(at.curvature, at.left) + at.up * at.twist + way_rate * at.lean.x;
    const Vec3 up_rate =
        way * lean_rate.y - at.forward * glm::dot(at.curvature, at.up) - at.left * at.twist + way_rate * at.lean.y;
    return {.origin = at.position + across * at.shift + at.travel * slide,
            .across = across * at.scale.x,
            .up = up * at.scale.y,
            .unit_across = across,
            .unit_up = up,
            .scale = at.scale,
            .forward = at.travel + across * at.shift_rate + across_rate * at.shift,
            .across_rate = across * at.scale_rate.x + across_rate * at.scale.x,
            .up_rate = up * at.scale_rate.y + up_rate * at.scale.y,
            .heading = at.forward,
            .ground_level = at.ground_level};
}

}  // namespace

Bend::Bend(Line line, const Interval& run, const Posture& posture, const std::vector<Vec2>& outline,
           const MitreOptions& options)
    : line_(std::move(line)), run_(run), posture_(posture) {
    const double margin = run.ring ? line_.length() : 0;
    const std::vector<Kink>& kinks = line_.curve().kinks();
    for (int lap = line_.closed() ? -1 : 0; lap <= (line_.closed() ? 2 : 0); ++lap) {
        const auto distance_of = [&](const Kink& kink) { return kink.distance + lap * line_.length(); };
        for (auto kink = std::ranges::upper_bound(kinks, run.from - margin, {}, distance_of);
             kink != kinks.end() && distance_of(*kink) < run.to + margin; ++kink) {
            if (kink->angle > options.slightest_kink) {
                mitres_.push_back(make_mitre(distance_of(*kink), outline));
            }
        }
    }
    std::erase_if(mitres_, [&](const Mitre& mitre) { return mitre.bevelled && !options.bevels; });
    sort_into_tiers();
}

Mitre Bend::make_mitre(double distance, const std::vector<Vec2>& outline) const {
    const PosedStation before = posed_station(line_, posture_, distance, Approach::arriving);
    const PosedStation after = posed_station(line_, posture_, distance, Approach::leaving);
    if (angle_between(before.forward, after.forward) > sharpest_mitre) {
        constexpr double setback_share = 1e-3;
        return {distance, true, setback_share * std::min(1.0, glm::length(outline.front()))};
    }
    const double jump =
        angle_about(after.forward, carry_round_kink(before.left, before.forward, after.forward), after.left);
    const Vec3 plane_normal = before.forward + after.forward;
    return {distance,
            false,
            0,
            make_leg(before, jump / 2, plane_normal, outline),
            make_leg(after, -jump / 2, plane_normal, outline),
            glm::cross(before.forward, after.forward)};
}

void Bend::sort_into_tiers() {
    constexpr double slight_share = 0.25;
    const auto longer_reach = [](const Mitre& mitre) { return std::max(mitre.arriving.reach, mitre.leaving.reach); };
    std::vector<bool> is_slight(mitres_.size());
    for (const bool forward : {true, false}) {
        const Mitre* greater = nullptr;
        for (std::size_t step = 0; step < mitres_.size(); ++step) {
            const std::size_t i = forward ? step : mitres_.size() - 1 - step;
            if (greater != nullptr && !mitres_[i].bevelled &&
                longer_reach(mitres_[i]) < slight_share * longer_reach(*greater) &&
                std::abs(mitres_[i].distance - greater->distance) < longer_reach(*greater)) {
                is_slight[i] = true;
                if (const Vec2 side = glm::normalize(greater->arriving.lean);
                    mitres_[i].turns_toward(side) || mitres_[i].turns_toward(-side)) {
                    mitres_[i].leaned_on_by = greater->distance;
                }
            } else {
                greater = &mitres_[i];
            }
        }
    }
    for (std::size_t i = 0; i < mitres_.size(); ++i) {
        tiers_.at(is_slight[i] ? 1 : 0).push_back(mitres_[i]);
    }
    std::ranges::for_each(tiers_, [&](std::vector<Mitre>& tier) { limit_reaches(tier, run_); });
}

void Bend::append_creases(double from, double to, std::vector<double>& distances) const {
    const auto is_between = [=](double distance) { return distance > from && distance < to; };
    for (const std::vector<Mitre>& tier : tiers_) {
        const auto next = std::ranges::upper_bound(tier, from, {}, &Mitre::distance);
        for (auto mitre = next == tier.begin() ? next : next - 1; mitre != tier.end(); ++mitre) {
            std::ranges::copy_if(
                std::array{mitre->distance - mitre->arriving.reach, mitre->distance + mitre->leaving.reach},
                std::back_inserter(distances), is_between);
            if (mitre->distance >= to) {
                break;
            }
        }
    }
}

std::span<const Mitre> Bend::mitres_on(const Interval& stretch) const {
    return {std::ranges::lower_bound(mitres_, stretch.from, {}, &Mitre::distance),
            std::ranges::upper_bound(mitres_, stretch.to, {}, &Mitre::distance)};
}

Interval Bend::reach_of(const Mitre& mitre) const {
    Interval reach{mitre.distance, mitre.distance};
    for (const std::vector<Mitre>& tier : tiers_) {
        for (const Mitre& limited : std::ranges::equal_range(tier, mitre.distance, {}, &Mitre::distance)) {
            reach = {mitre.distance - limited.arriving.reach, mitre.distance + limited.leaving.reach};
        }
    }
    return reach;
}

double Bend::snapped(double distance, double reach) const {
    const auto near = std::ranges::lower_bound(mitres_, distance - reach, {}, &Mitre::distance);
    return near != mitres_.end() && near->distance <= distance + reach ? near->distance : distance;
}

Bend::Influence Bend::influence_at(double distance, Approach approach, const Opening* opening) const {
    Influence influence{!run_.ring && distance == run_.to ? Approach::arriving : Approach::leaving};
    for (const std::vector<Mitre>& tier : tiers_) {
        add_fades(tier, distance, approach, opening, influence);
    }
    return influence;
}

/// How far a mitre's lean toward the opening's side reaches, on the leg that lies in a direction of 1 or -1 from it.
double Bend::reach_in_opening(const Mitre& mitre, double reach, double direction, const Opening& opening) const {
    if (opening.holds(mitre)) {
        return 0;
    }
    const auto [from, to] = std::minmax({mitre.distance, mitre.distance + direction * reach});
    for (const Mitre& other : mitres_on({from, to})) {
        const bool is_in_the_way =
            other.distance != mitre.distance && (opening.holds(other) || opening.opposite().holds(other));
        reach = is_in_the_way ? std::min(reach, std::abs(other.distance - mitre.distance)) : reach;
    }
    return reach;
}

void Bend::add_fades(const std::vector<Mitre>& tier, double distance, Approach approach, const Opening* opening,
                     Influence& influence) const {
    auto next = std::ranges::lower_bound(tier, distance, {}, &Mitre::distance);
    if (next != tier.end() && next->distance == distance) {
        influence.approach = approach;
        influence.on_mitre_plane = !next->bevelled;
        influence.slide = approach == Approach::leaving ? next->setback : -next->setback;
        next += approach == Approach::leaving ? 1 : 0;
    }
    const auto add = [&](const Mitre& mitre, const Mitre::Leg& leg, double away, double direction) {
        if (away <= leg.reach) {
            const double fade = leg.reach > 0 ? 1 / leg.reach : 0;
            influence.lean += leg.lean * (1 - away * fade);
            influence.twist += leg.twist * (1 - away * fade);
            influence.axis +=
                unit_or(mitre.turn, Vec3(0)) * std::copysign(leg.reach - away, glm::dot(influence.axis, mitre.turn));
            // A slight mitre fades as fast as any, but within a sliver, which must not shade the faces beside it.
            if (glm::length(leg.lean) + std::abs(leg.twist) > least_shaded_fade) {
                influence.lean_rate += leg.lean * fade * direction;
                influence.twist_rate += leg.twist * fade * direction;
            }
            if (opening != nullptr) {
                const double reach = reach_in_opening(mitre, leg.reach, -direction, *opening);
                const double kept = away < reach ? 1 - away / reach : 0;
                influence.lean += opening->side * (glm::dot(leg.lean, opening->side) * (kept - (1 - away * fade)));
            }
        }
    };
    if (next != tier.begin()) {
        add(*(next - 1), (next - 1)->leaving, distance - (next - 1)->distance, -1);
    }
    if (next != tier.end()) {
        add(*next, next->arriving, next->distance - distance, 1);
    }
}

PosedStation Bend::twisted_station(double distance, const Influence& influence) const {
    PosedStation station = posed_station(line_, posture_, distance, influence.approach);
    station.twist += influence.twist_rate;
    station.lean = influence.lean;
    station.lean_axis = influence.axis == Vec3(0) ? influence.axis : glm::normalize(influence.axis);
    twist_station(station, influence.twist);
    return station;
}

PosedStation Bend::station(double distance, Approach approach, const Opening* opening) const {
    return twisted_station(distance, influence_at(distance, approach, opening));
}

Bend::Placing Bend::placing(double distance, Approach approach) const {
    if (run_.ring && distance == run_.to) {
        distance = run_.from;
    }
    const Influence influence = influence_at(distance, approach);
    Placing placing{twisted_station(distance, influence), influence.lean_rate, influence.slide, distance,
                    influence.on_mitre_plane && approach == Approach::arriving};
    return placing;
}

// This is called for every slice, where copying the station for the whole strip would be felt.
Section Bend::strip_section(const PosedStation& station, Strip strip, const Vec2& lean_rate, double slide) const {
    return strip == Strip::whole ? leaning_section(station, lean_rate, slide)
                                 : leaning_section(for_strip(station, posture_, strip), lean_rate, slide);
}

Section Bend::section(const Placing& placing, Strip strip) const {
    Section section = strip_section(placing.station, strip, placing.lean_rate, placing.slide);
    if (placing.arrives_at_mitre) {
        const Section other = strip_section(station(placing.distance, Approach::leaving), strip, {}, 0);
        section.origin = other.origin;
        section.across = other.across;
        section.up = other.up;
        section.ground_level = other.ground_level;
    }
    return section;
}

Section Bend::section(double distance, Approach approach) const {
    return section(placing(distance, approach), Strip::whole);
}

Section Bend::as_bevel(Section leg, double distance) const {
    const PosedStation before = station(distance, Approach::arriving);
    const PosedStation after = station(distance, Approach::leaving);
    constexpr double opposed = 1e-7;
    const Vec3 bisector = before.forward + after.forward;
    leg.forward = glm::length(bisector) > opposed ? glm::normalize(bisector) : before.left;
    leg.unit_across = carry_round_kink(before.left, before.forward, leg.forward);
    leg.unit_up = glm::cross(leg.forward, leg.unit_across);
    leg.across_rate = leg.up_rate = Vec3(0);
    return leg;
}

}  // namespace splinecast
