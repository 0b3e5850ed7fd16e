// The public `find_junctions`: a network, and what there is to say about it.
#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "layout/laying.hpp"
#include "network/network.hpp"

namespace splinecast {
namespace {

void warn_of_simplified(const Network& network, Diagnostics& diagnostics) {
    for (const Junction& junction : network.junctions()) {
        if (const auto [road, along] = junction.stretches.front(); junction.is_simplified) {
            const Spline& path = network.map().path(road);
            subject_of(network.map().paths(), road, {})
                .warn(WarningKind::junction, {path.wrapped(along.from), along.ring ? along.to : path.wrapped(along.to)},
                      fmt::format("its junction at x {:.1f}, z {:.1f} has sharp corners, and may overlap an arm, since "
                                  "roads there lie over each other without meeting; move them apart, or filter one out",
                                  junction.position.x, junction.position.z),
                      diagnostics);
        }
    }
}

/// Tags part two roads, but give them no heights, and headroom is made only where paths cross.
void warn_of_flat_flyovers(const Network& network, double headroom, Diagnostics& diagnostics) {
    const auto height_at = [&](const RoadPlace& place) {
        return laid_station(network.spine(place.road), place.distance, Approach::leaving).position.y;
    };
    const std::vector<Path>& paths = network.map().paths();
    const double least = std::min(greatest_step, headroom > 0 ? headroom : infinity) / 2;
    for (const auto& [own, other] : network.flyovers()) {
        if (const double apart = std::abs(height_at(own) - height_at(other)); apart < least) {
            subject_of(paths, own.road, {})
                .warn(WarningKind::grade, {own.distance, own.distance},
                      fmt::format("it overlaps path {}, whose layer, bridge or tunnel parts the two, but they are only "
                                  "{:.1f} m apart; "
                                  "give --headroom where they cross, give both a point where one ends on the other, or "
                                  "filter one out",
                                  quote(subject_of(paths, other.road, {}).path), apart),
                      diagnostics);
        }
    }
}

}  // namespace

Junctions find_junctions(const std::vector<Path>& paths, const JunctionOptions& options, const GroundOptions& ground,
                         Diagnostics& diagnostics) {
    check_snap(options.snap);
    check_tolerance(ground.tolerance);
    if (paths.empty() || !(options.corner_radius >= 0 && std::isfinite(options.corner_radius))) {
        throw Error("junctions need a path, and a corner radius that is 0 or more, and finite");
    }
    check_terrain(paths, ground);
    const auto network = std::make_shared<const Network>(paths, options, profile_options(ground));
    warn_of_simplified(*network, diagnostics);
    warn_of_flat_flyovers(*network, ground.headroom, diagnostics);
    if (network->junctions().empty()) {
        diagnostics.guesses.emplace_back(
            "--junctions finds none, since no paths meet; a larger --snap may close a gap");
    } else if (const auto bare =
                   std::ranges::count_if(paths, [](const Path& path) { return !path.spline().width_at(0); });
               bare > 0) {
        diagnostics.guesses.push_back(fmt::format(
            "junctions are made for roads as wide as their paths, and there is no width for {}; give --width",
            counted(static_cast<std::uint64_t>(bare), "path")));
    }
    return Junctions(network);
}

}  // namespace splinecast
