#include "layout/posture.hpp"

#include <fmt/core.h>

#include "core/roots.hpp"

namespace splinecast {
namespace {

void stand_upright(PosedStation& station) {
    const double level = std::hypot(station.travel.x, station.travel.z);
    station.up = y_axis;
    station.left = glm::normalize(perpendicular_to(y_axis, level_left(station.travel)));
    station.forward = glm::cross(station.left, y_axis);
    station.curvature = level > 0 ? station.left * (glm::dot(station.curvature, station.left) / level) : Vec3(0);
    station.twist = station.roll = 0;
}

void fit_width(PosedStation& station, const WidthFit& fit, Strip strip) {
    const Width& width = station.width;
    if (strip == Strip::right_edge || strip == Strip::left_edge) {
        const bool left = strip == Strip::left_edge;
        station.scale.x = 1;
        station.scale_rate.x = 0;
        station.shift = left ? width.value.x - fit.left : -width.value.y - fit.right;
        station.shift_rate = left ? width.rate.x : -width.rate.y;
        return;
    }
    const double edge = strip == Strip::middle ? fit.edge : 0;
    const double stretched = fit.left - fit.right - 2 * edge;
    station.scale.x = std::max(0.0, width.value.x + width.value.y - 2 * edge) / stretched;
    station.scale_rate.x = (width.rate.x + width.rate.y) / stretched;
    station.shift = width.value.x - edge - (fit.left - edge) * station.scale.x;
    station.shift_rate = width.rate.x - (fit.left - edge) * station.scale_rate.x;
}

void check_upright(const Line& line, const std::vector<double>& distances) {
    constexpr double least_level = 1e-3;
    for (std::size_t i = 0; i + 1 < distances.size(); ++i) {
        const Vec3 start = perpendicular_to(y_axis, line.at(distances[i]).forward);
        const Vec3 end = perpendicular_to(y_axis, line.at(distances[i + 1], Approach::arriving).forward);
        if (glm::dot(start, end) < least_level * least_level) {
            throw Error(
                fmt::format("the path is vertical near {:.2f} m, where an upright mesh has no way to face; leave "
                            "--upright out, or leave a --gap there",
                            line.path_distance(distances[i])));
        }
    }
}

}  // namespace

PosedStation posed_station(const Line& line, const Posture& posture, double distance, Approach approach) {
    PosedStation station(line.at(distance, approach));
    if (posture.upright || line.footing().ground) {
        stand_upright(station);
    }
    if (line.footing().ground) {
        const double lift = line.lift_at(distance);
        station.ground_level = station.position.y - lift;
        station.position.y = lift;
        station.travel.y = 0;
    }
    station.shift = line.mesh_shift();
    if (posture.width) {
        station.width = line.width_at(distance).value_or(Width{});
        fit_width(station, *posture.width, Strip::whole);
    }
    return station;
}

PosedStation for_strip(PosedStation station, const Posture& posture, Strip strip) {
    if (posture.width && posture.width->edge > 0) {
        fit_width(station, *posture.width, strip);
    }
    return station;
}

// Channels are monotone between their keys, so they are least and greatest at the path's points.
std::vector<Interval> find_pinches(const Spline& path, const Posture& posture) {
    constexpr double pinched_share = 0.01;
    std::vector<Interval> pinches;
    if (!path.has_scale() && !posture.width) {
        return pinches;
    }
    const auto size_at = [&](double distance) {
        Vec2 size = path.has_scale() ? path.at(distance).scale : Vec2(1);
        if (const std::optional<Vec2> width = posture.width ? path.width_at(distance) : std::nullopt) {
            size.x = width->x + width->y - 2 * posture.width->edge;
        }
        return size;
    };
    const std::vector<double>& knots = path.curve().knot_distances();
    Vec2 least(0);
    for (const double knot : knots) {
        least = glm::max(least, size_at(knot) * pinched_share);
    }
    const auto spare = [&](double distance) {
        const Vec2 over = size_at(distance) - least;
        return std::min(over.x, over.y);
    };
    for (std::size_t i = 0; i < knots.size(); ++i) {
        if (spare(knots[i]) <= 0) {
            const auto end_toward = [&](double other) {
                return spare(other) <= 0 ? other : bisect(spare, knots[i], other);
            };
            pinches.push_back(
                {end_toward(knots[i == 0 ? 0 : i - 1]), end_toward(knots[std::min(i + 1, knots.size() - 1)])});
        }
    }
    return pinches;
}

Widening check_posture(const Line& line, const Interval& run, const Posture& posture) {
    if (posture.width && !line.width_at(0)) {
        throw Error(
            fmt::format("{} has no width to fit the mesh to; give its points a width, give --width, or leave "
                        "--fit-width out",
                        words_for(line.path())));
    }
    std::vector<double> distances{run.from};
    append_step_distances(line, run.from, run.to, distances);
    distances.push_back(run.to);
    if (posture.upright && !line.footing().ground) {
        check_upright(line, distances);
    }
    Widening widening;
    for (std::size_t i = 0; posture.width && posture.width->edge > 0 && i < distances.size(); ++i) {
        const Vec2 sides = line.width_at(distances[i]).value_or(Width{}).value;
        const double total = sides.x + sides.y;
        const double edges = 2 * posture.width->edge;
        const double own = posture.width->left - posture.width->right;
        if (total < edges) {
            throw Error(
                fmt::format("at {:.2f} m the path is {:.4g} m wide, which has no room for two edges of {} m; use a "
                            "smaller --keep-edges",
                            line.path_distance(distances[i]), total, posture.width->edge));
        }
        widening = {std::max({widening.size, own / total, (total - edges) / (own - edges) * own / total}),
                    own / (own - edges)};
    }
    return widening;
}

}  // namespace splinecast
