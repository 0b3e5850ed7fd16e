#include "formats/path_doubts.hpp"

#include <fmt/core.h>

#include "path/curve/interval.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {
namespace {

/// A frame whose up vector has a y below this lies flat on its back.
constexpr double flat_on_back = -0.9;

/// The greatest fraction of an upside-down stretch that may lie flat on its back without a warning. A loop does so for
/// 52° of the 180° that it is upside down, and an overturned road for nearly all of it.
constexpr double most_flat_share = 0.6;

struct Inverted {
    Interval stretch;
    double flat = 0;  // Metres of the stretch that lie flat on their back.
};

/// The y of the frame's up vector, with or without its roll, whichever is greater. Roll that turns a frame over was
/// meant, and so was roll that turns it back.
double height_of_up(const Station& station) {
    return std::max(station.up.y, turned_about(station.forward, station.up, -station.roll).y);
}

std::vector<Inverted> find_inverted(const Spline& spline) {
    std::vector<Inverted> found;
    const std::vector<double>& steps = spline.curve().step_distances();
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        if (const double up = height_of_up(spline.at((steps[i] + steps[i + 1]) / 2)); up < 0) {
            if (found.empty() || found.back().stretch.to < steps[i]) {
                found.push_back({{steps[i]}});
            }
            found.back().stretch.to = steps[i + 1];
            found.back().flat += up < flat_on_back ? steps[i + 1] - steps[i] : 0;
        }
    }
    return found;
}

}  // namespace

void warn_if_inverted(const Path& path, const std::string& file, Diagnostics& diagnostics) {
    const Spline& spline = path.spline();
    if (spline.frame_mode() != FrameMode::level || spline.options().frame || spline.keys_at(0).up) {
        return;
    }
    for (const auto& [stretch, flat] : find_inverted(spline)) {
        const bool ends_so = !spline.closed() && stretch.to == spline.length() && flat > 0;
        if (ends_so || flat > most_flat_share * stretch.length()) {
            diagnostics.warnings.push_back(
                {WarningKind::doubt,
                 fmt::format(
                     "{}: from {:.2f} m to {:.2f} m the path is upside down, as after half a loop; give --frame road "
                     "to keep it upright, or --frame level if that is meant",
                     file, stretch.from, stretch.to),
                 stretch.from,
                 stretch.to,
                 {},
                 spline.name()});
        }
    }
}

void note_double_bank(const Path& path, const std::string& file, Diagnostics& diagnostics) {
    constexpr double least_roll = radians(0.5);
    const Spline& spline = path.spline();
    if (spline.options().bank_speed == 0 || spline.greatest_roll() < least_roll) {
        return;
    }
    double greatest = 0;
    for (const double distance : spline.curve().step_distances()) {
        greatest = std::max(greatest, std::abs(std::remainder(spline.at(distance).roll, full_turn)));
    }
    diagnostics.guesses.push_back(
        fmt::format("{}: --bank-speed adds to a roll of up to {:.0f}° that the path already has, so it leans by up to "
                    "{:.0f}°; leave one of them out if that is too much",
                    file, degrees(spline.greatest_roll()), degrees(greatest)));
}

}  // namespace splinecast
