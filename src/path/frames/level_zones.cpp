#include "path/frames/level_zones.hpp"

#include <algorithm>

namespace splinecast {
namespace {

/// The frame must be level below 45°. A step with both ends above this cannot dip that low between them.
const double steep_sine = std::sin(radians(45) + Curve::largest_step_turn);

/// A stretch that never gets this steep is a ramp, however it winds, and stays level. One that does may be a loop.
const double near_vertical_sine = std::sin(radians(70));

/// Radians. When the twists to upright and to upside down are equal to within this, upright wins.
constexpr double angle_tie = 1e-3;

/// The zones' kinds and extents, with no angles yet.
std::vector<Zone> find_zones(const Curve& curve) {
    const auto rise = [&](const CurvePlace& place) { return std::abs(curve.tangent(place).y); };
    std::vector<Zone> zones;
    for (std::size_t first = 0; first < curve.step_count();) {
        std::size_t end = first;
        double steepest = 0;
        for (; end < curve.step_count(); ++end) {
            const auto [least, most] = std::minmax({rise(curve.step_start(end)), rise(curve.step_end(end))});
            if (least <= steep_sine) {
                break;
            }
            steepest = std::max(steepest, most);
        }
        end = std::max(end, first + 1);
        const Zone::Kind kind = steepest > near_vertical_sine ? Zone::Kind::eased : Zone::Kind::level;
        if (zones.empty() || zones.back().kind != kind) {
            zones.push_back({kind, first, curve.step_distances()[first]});
        }
        zones.back().to = curve.step_distances()[end];
        first = end;
    }
    return zones;
}

double angle_to_level(const Curve& curve, const Transport& transport, const CurvePlace& place) {
    const Vec3 forward = curve.tangent(place);
    return angle_about(forward, transport.left_at(curve, place), level_left(forward));
}

/// Ends the zone at `upright` or at its opposite, whichever takes less twist. True if that is upside down.
bool end_at_nearest(Zone& zone, double upright) {
    const double twist = std::remainder(upright - zone.start_angle, full_turn);
    const bool inverted = std::abs(twist) > pi / 2 + angle_tie;
    zone.end_angle = zone.start_angle + (inverted ? twist - std::copysign(pi, twist) : twist);
    return inverted;
}

/// A closed path with an odd number of half loops comes back upside down. One steep stretch must take an extra half
/// turn: the one that leaves the most of the path upright.
void add_half_turn(std::vector<Zone>& zones) {
    std::size_t best = 0;
    double best_gain = -infinity;
    double gain = 0;  // Metres that become upright if everything after this zone turns over.
    for (std::size_t i = zones.size(); i-- > 0;) {
        if (zones[i].kind == Zone::Kind::level) {
            gain += (zones[i].to - zones[i].from) * (zones[i].start_angle == 0 ? -1 : 1);
        } else if (gain > best_gain) {
            best_gain = gain;
            best = i;
        }
    }
    zones[best].end_angle -= std::copysign(pi, zones[best].end_angle - zones[best].start_angle);
    for (std::size_t i = best + 1; i < zones.size(); ++i) {
        const double half_turn = zones[i].start_angle > 0 ? -pi : pi;
        zones[i].start_angle += half_turn;
        zones[i].end_angle += half_turn;
    }
}

}  // namespace

std::vector<Zone> level_zones(const Curve& curve, const Transport& transport) {
    std::vector<Zone> zones = find_zones(curve);
    const auto level_at = [&](const CurvePlace& place) { return angle_to_level(curve, transport, place); };
    const double lap_angle = curve.closed() ? transport.angle_to_meet_start(curve) : 0;
    bool inverted = false;
    for (std::size_t i = 0; i < zones.size(); ++i) {
        Zone& zone = zones[i];
        zone.start_angle = inverted ? pi : 0;
        if (zone.kind == Zone::Kind::eased && i > 0) {
            zone.start_angle += level_at(curve.step_end(zone.first_step - 1));
        } else if (zone.kind == Zone::Kind::eased && curve.closed() && zones.back().kind == Zone::Kind::level) {
            zone.start_angle = level_at(curve.step_end(curve.step_count() - 1)) - lap_angle;
        }
        zone.end_angle = zone.start_angle;
        if (zone.kind == Zone::Kind::eased && i + 1 < zones.size()) {
            inverted = end_at_nearest(zone, level_at(curve.step_start(zones[i + 1].first_step)));
        } else if (zone.kind == Zone::Kind::eased && curve.closed()) {
            inverted = end_at_nearest(zone, lap_angle);
        }
    }
    if (curve.closed() && inverted) {
        add_half_turn(zones);
    }
    return zones;
}

}  // namespace splinecast
