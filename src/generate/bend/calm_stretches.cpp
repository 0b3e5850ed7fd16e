#include "generate/bend/calm_stretches.hpp"

#include "core/parallel.hpp"

namespace splinecast {
namespace {

/// Within a step, a short part may sag and turn this many times as much as it would on an even bend. An S-bend's ends
/// reach eight.
constexpr double unevenness = 12;

/// Where steps are shorter than so many bands, measuring each would save nothing.
constexpr double fewest_bands_in_step = 16;

/// A step is measured in parts of no more than so many bands, so that it is sampled nearly as closely as a tile is.
constexpr double most_bands_in_part = 256;

double longest_band(const TileShape& shape) {
    double longest = 0;
    for (const TileShape::Band& band : shape.bands) {
        longest = std::max<double>(longest, band.high - band.low);
    }
    return longest;
}

/// A band that spans two steps has the error of both, and its sides also kink where the curvature jumps.
bool is_calm(const Bend& bend, const TileShape& shape, double stretch, const Interval& part,
             const CutOptions& options) {
    const double share = longest_band(shape) * stretch / part.length();
    const Gauge start{part.from, bend.station(part.from, Approach::leaving)};
    const Gauge end{part.to, bend.station(part.to, Approach::arriving)};
    if (!bend.mitres_on(part).empty() || start.station.lean != Vec2(0) || end.station.lean != Vec2(0) ||
        start.station.scale != end.station.scale || start.station.shift != end.station.shift) {
        return false;
    }
    double lever = 0;
    for (const Vec2& point : shape.outline) {
        lever = std::max(lever, glm::length(point * start.station.scale + Vec2(start.station.shift, 0)));
    }
    const Deviation whole = measure_deviation(bend, shape, stretch, start, end);
    const double turn = std::min(1.0, unevenness * share) * whole.turn;
    const Deviation band{2 * unevenness * share * share * whole.sag + lever * shape.lengthwise_weight * turn / 2,
                         2 * whole.warp, 2 * turn};
    return band.parts_needed(options) <= 1;
}

}  // namespace

CalmStretches::CalmStretches(const Bend& bend, const TileShape& shape, double stretch, const Interval& laid,
                             const CutOptions& options) {
    const double band = longest_band(shape) * stretch;
    if (static_cast<double>(shape.bands.size()) < fewest_bands_in_step / 2 || bend.line().footing().ground ||
        laid.length() < fewest_bands_in_step * band) {
        return;
    }
    std::vector<double> steps;
    append_step_distances(bend.line(), laid.from, laid.to, steps);
    steps.push_back(laid.to);
    std::vector<Interval> parts;
    for (double from = laid.from; const double to : steps) {
        const double count =
            to - from < fewest_bands_in_step * band ? 0 : std::ceil((to - from) / (most_bands_in_part * band));
        for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
            parts.push_back({std::lerp(from, to, static_cast<double>(i) / count),
                             std::lerp(from, to, static_cast<double>(i + 1) / count)});
        }
        from = to;
    }
    std::vector<std::uint8_t> are_calm(parts.size());
    parallel_for(parts.size(),
                 [&](std::size_t i) { are_calm[i] = is_calm(bend, shape, stretch, parts[i], options) ? 1 : 0; });
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (are_calm[i] != 0 && !stretches_.empty() && stretches_.back().to == parts[i].from) {
            stretches_.back().to = parts[i].to;
        } else if (are_calm[i] != 0) {
            stretches_.push_back(parts[i]);
        }
    }
}

bool CalmStretches::hold(const Interval& piece) const {
    const auto own = std::ranges::lower_bound(stretches_, piece.to, {}, &Interval::to);
    return own != stretches_.end() && own->from <= piece.from;
}

}  // namespace splinecast
