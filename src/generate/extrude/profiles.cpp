// The usual profiles, and the one that a path draws.
#include <fmt/core.h>

#include "core/distinct.hpp"
#include "generate/extrude/prism.hpp"
#include "generate/sweep/swept_layer.hpp"
#include "generate/sweep/swept_mesh.hpp"

namespace splinecast {
namespace {

/// Appends the distances of the profile's points after `from`, up to and including `to`.
void add_profile_points(const Curve& curve, double from, double to, const CutOptions& options,
                        std::vector<double>& distances) {
    const auto place = [&](double share) {
        return curve.locate(std::lerp(from, to, share), share == 0 ? Approach::leaving : Approach::arriving);
    };
    const Vec3 start = curve.position(place(0));
    const Vec3 along = unit_or(curve.position(place(1)) - start, Vec3(0));
    double sag = 0;
    double turn = 0;
    for (int quarter = 1; quarter <= 4; ++quarter) {
        sag = std::max(sag, glm::length(perpendicular_to(along, curve.position(place(quarter / 4.0)) - start)));
        turn += angle_between(curve.tangent(place((quarter - 1) / 4.0)), curve.tangent(place(quarter / 4.0)));
    }
    // Half of the tolerance is left for the bend. A stretch that is too short to matter may turn as it likes.
    constexpr double rounding = 1e-3;
    const bool is_fine = sag <= options.tolerance / 2 && (turn <= radians(options.max_angle) + rounding ||
                                                          to - from < curve.length() * rounding * rounding);
    if (is_fine || distances.size() > most_profile_points) {
        distances.push_back(to);
    } else {
        add_profile_points(curve, from, (from + to) / 2, options, distances);
        add_profile_points(curve, (from + to) / 2, to, options, distances);
    }
}

}  // namespace

Profile rectangle_profile(double width, double height) {
    return {
        {{{-width / 2, 0}, true}, {{width / 2, 0}, true}, {{width / 2, height}, true}, {{-width / 2, height}, true}},
        true};
}

Profile circle_profile(double radius, std::size_t sides) {
    constexpr std::size_t fewest_round_sides = 5;  // A triangle or a square is meant to look like one.
    check_profile_size(sides, {});
    Profile profile{.closed = true};
    for (std::size_t i = 0; i < sides; ++i) {
        const double angle = full_turn * static_cast<double>(i) / static_cast<double>(sides);
        profile.points.push_back({Vec2(std::cos(angle), std::sin(angle)) * radius, sides < fewest_round_sides});
    }
    return profile;
}

Profile flat_profile(double width) {
    return {{{{-width / 2, 0}}, {{width / 2, 0}}}};
}

Profile profile_of(const Path& path, const CutOptions& options, const std::string& file) {
    check_cut_options(options);
    const Curve& curve = path.spline().curve();
    constexpr double flat_share = 1e-6;
    if (const Vec3 size = curve.bounds().size(); size.y > flat_share * glm::length(size)) {
        throw Error({file}, fmt::format("a profile lies flat in plan, and this one's height varies by {:.4g} m; give "
                                        "its points as [x, y], or as x and y columns",
                                        size.y));
    }
    std::vector<double> stops = curve.knot_distances();
    std::ranges::transform(curve.kinks(), std::back_inserter(stops), &Kink::distance);
    sort_distinct(stops);
    std::vector<double> distances{0};
    for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
        add_profile_points(curve, stops[i], stops[i + 1], options, distances);
    }
    distances.resize(distances.size() - (path.closed() ? 1 : 0));
    Profile profile{.closed = path.closed(), .file = file};
    for (const double distance : distances) {
        const Vec3 position = curve.position(curve.locate(distance));
        profile.points.push_back({{position.x, 0 - position.z}, std::ranges::binary_search(path.corners(), distance)});
    }
    return profile;
}

}  // namespace splinecast
