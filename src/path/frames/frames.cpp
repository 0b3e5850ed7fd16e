#include "path/frames/frames.hpp"

#include <algorithm>

#include "path/frames/level_zones.hpp"

namespace splinecast {
namespace {

/// A tangent whose horizontal part is shorter than this has no heading of its own.
constexpr double least_horizontal = 1e-6;

bool has_heading(const Vec3& tangent) {
    return tangent.x * tangent.x + tangent.z * tangent.z > least_horizontal * least_horizontal;
}

Vec3 middle_tangent(const Curve& curve, std::size_t step) {
    return curve.tangent({step, (curve.step_start(step).t + curve.step_end(step).t) / 2});
}

/// Where a road goes straight up or down, it keeps the left that it last had, or else the first that it will have.
std::vector<Zone> road_zones(const Curve& curve, const Transport& transport) {
    std::size_t headed = 0;
    while (headed + 1 < curve.step_count() && !has_heading(middle_tangent(curve, headed))) {
        ++headed;
    }
    std::vector<Zone> zones;
    for (std::size_t step = 0; step < curve.step_count(); ++step) {
        if (has_heading(middle_tangent(curve, step))) {
            headed = step;
            zones.resize(zones.size() + (zones.empty() || zones.back().kind != Zone::Kind::level ? 1 : 0),
                         {Zone::Kind::level, step});
        } else {
            const CurvePlace start = curve.step_start(step);
            const double angle = angle_about(curve.tangent(start), transport.left_at(curve, start),
                                             level_left(middle_tangent(curve, headed)));
            zones.push_back({Zone::Kind::even, step, 0, curve.length(), angle, angle});
        }
    }
    return zones;
}

}  // namespace

Frames::Frames(const Curve& curve, FrameMode mode, const std::vector<UpKey>& keys) : transport_(curve) {
    if (mode == FrameMode::level) {
        zones_ = level_zones(curve, transport_);
    } else if (mode == FrameMode::road) {
        zones_ = road_zones(curve, transport_);
    } else {
        const double mismatch = curve.closed() ? transport_.angle_to_meet_start(curve) : 0;
        zones_ = {{Zone::Kind::even, 0, 0, curve.length(), 0, mismatch}};
    }
    if (!keys.empty()) {
        zones_ = zones_through(curve, measure_turns(curve, keys));
    }
}

std::vector<Zone>::const_iterator Frames::zone_of(std::size_t step) const {
    return std::ranges::upper_bound(zones_, step, {}, &Zone::first_step) - 1;
}

Orientation Frames::at(const Curve& curve, const CurvePlace& place, const Vec3& forward, const Vec3& curvature) const {
    const Zone& zone = *zone_of(place.step);
    if (zone.kind == Zone::Kind::level && !has_heading(forward)) {
        const Vec3 left = glm::normalize(perpendicular_to(forward, level_left(middle_tangent(curve, place.step))));
        return {turned_about(forward, left, zone.start_angle)};
    }
    if (zone.kind == Zone::Kind::level) {
        // Staying level while turning on a slope is a twist: the rate of turn in plan, times the slope's sine.
        const double plan_turn =
            (forward.z * curvature.x - forward.x * curvature.z) / (forward.x * forward.x + forward.z * forward.z);
        return {turned_about(forward, level_left(forward), zone.start_angle), plan_turn * forward.y};
    }
    const double run = zone.to - zone.from;
    const double share = (place.distance - zone.from) / run;
    const double turn = zone.end_angle - zone.start_angle;
    const bool eased = zone.kind == Zone::Kind::eased;
    const double angle = zone.start_angle + turn * (eased ? ease(share) : share);
    return {turned_about(forward, transport_.left_at(curve, place), angle),
            turn / run * (eased ? ease_rate(share) : 1)};
}

std::vector<Frames::Turn> Frames::measure_turns(const Curve& curve, const std::vector<UpKey>& keys) const {
    std::vector<Turn> turns;
    for (const UpKey& key : keys) {
        const CurvePlace place = curve.locate(key.distance);
        const Vec3 forward = curve.tangent(place);
        const Vec3 left = glm::cross(key.up, forward);
        const std::size_t step = place.distance == curve.length() ? curve.step_count() : place.step;
        if (turns.empty() || turns.back().step < step) {
            turns.push_back({step, place.distance, angle_about(forward, transport_.left_at(curve, place), left),
                             angle_about(forward, at(curve, place, forward, Vec3(0)).left, left)});
        }
    }
    return turns;
}

void Frames::append_turned_zones(std::size_t first_step, std::size_t end_step, double angle,
                                 std::vector<Zone>& zones) const {
    if (first_step == end_step) {
        return;
    }
    for (auto zone = zone_of(first_step); zone != zones_.end() && zone->first_step < end_step; ++zone) {
        zones.push_back({zone->kind, std::max(zone->first_step, first_step), zone->from, zone->to,
                         zone->start_angle + angle, zone->end_angle + angle});
    }
}

/// Between keys the frame twists evenly, the short way round. Before the first key and after the last, it is the mode's
/// usual frame, rotated to meet the key.
std::vector<Zone> Frames::zones_through(const Curve& curve, std::vector<Turn> turns) const {
    std::vector<Zone> zones;
    if (curve.closed()) {
        const double lap_angle = transport_.angle_to_meet_start(curve);
        const Turn before{0, turns.back().distance - curve.length(), turns.back().from_transport - lap_angle};
        const Turn after{curve.step_count(), turns[0].distance + curve.length(), turns[0].from_transport + lap_angle};
        turns.insert(turns.begin(), before);
        turns.push_back(after);
    }
    append_turned_zones(0, turns.front().step, turns.front().from_zone, zones);
    for (std::size_t i = 0; i + 1 < turns.size(); ++i) {
        const Turn& from = turns[i];
        const Turn& to = turns[i + 1];
        const double end_angle =
            from.from_transport + std::remainder(to.from_transport - from.from_transport, full_turn);
        zones.push_back({Zone::Kind::even, from.step, from.distance, to.distance, from.from_transport, end_angle});
    }
    append_turned_zones(turns.back().step, curve.step_count(), turns.back().from_zone, zones);
    return zones;
}

}  // namespace splinecast
