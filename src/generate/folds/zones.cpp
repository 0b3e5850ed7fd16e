#include "generate/folds/zones.hpp"

#include "core/parallel.hpp"
#include "generate/bend/deviation.hpp"
#include "generate/creases/medial_axis.hpp"

namespace splinecast {
namespace {

/// How far trimming is followed from a fold, in multiples of the mesh's reach. It doubles from the first to the last.
constexpr double first_search = 2;
constexpr double last_search = 32;

/// Multiples of the mesh's reach that are added to the trimmed stretch: for safety, and then for easing the heights
/// back.
constexpr double core_margin = 0.25;
constexpr double easing_margin = 2;

/// A direction within this sine of one of the section's axes is that axis.
constexpr double axis_sine = 0.3;

struct Candidate {
    FoldZone zone;
    double depth = 0;
};

/// Whether every frame on the stretch passes the test.
template <typename Test>
bool holds_along(const Bend& bend, const Interval& stretch, const Test& test) {
    std::vector<double> distances{stretch.from, stretch.to};
    append_step_distances(bend.line(), stretch.from, stretch.to, distances);
    return std::ranges::all_of(distances, [&](double at) { return test(bend.station(at, Approach::leaving)); });
}

bool stays_upright(const Bend& bend, const Interval& stretch) {
    constexpr double least_up = 0.3;
    constexpr double rounding = 1e-6;
    const double least = bend.line().path().frame_mode() == FrameMode::road ? -rounding : least_up;
    return holds_along(bend, stretch, [&](const PosedStation& at) { return at.up.y > least; });
}

/// A road is trimmed across, as a map shows it. A wall or a pipe is trimmed toward the centre of its bend.
FoldView view_of(const BentShape& shape, const Fold& fold) {
    constexpr double road_proportion = 1.5;
    constexpr double level_turn_cosine = 0.87;
    const PosedStation at = shape.bend.station(fold.sharpest.distance, Approach::arriving);
    const Extent extent(at, shape.outline, {});
    const bool is_road = extent.widest() > road_proportion * extent.riser;
    if ((is_road || std::abs(fold.sharpest.axis.y) > level_turn_cosine) &&
        stays_upright(shape.bend, {fold.from, fold.to})) {
        return {};
    }
    const Vec3 inward = unit_or(glm::cross(fold.sharpest.axis, at.forward), at.left);
    Vec2 across(glm::dot(inward, at.left), glm::dot(inward, at.up));
    if (std::min(std::abs(across.x), std::abs(across.y)) < axis_sine) {
        across = std::abs(across.x) > std::abs(across.y) ? Vec2(1, 0) : Vec2(0, 1);
    }
    return {across, glm::cross(at.forward, at.left * across.x + at.up * across.y)};
}

/// The zone's view, or the view in plan if that one does not hold all along and the frames stay upright. A wall that
/// winds over rough ground has no one side to be seen from, but it has a plan.
FoldView view_that_lasts(const Bend& bend, const FoldZone& zone) {
    constexpr double least_cosine = 0.7;
    const Vec2 rising = zone.view.rising();
    const bool lasts = holds_along(bend, zone.core, [&](const PosedStation& at) {
        return glm::dot(at.left * rising.x + at.up * rising.y, zone.view.axis) > least_cosine;
    });
    return lasts || !stays_upright(bend, zone.core) ? zone.view : FoldView{};
}

Interval widened(const Interval& stretch, double by, const Interval& limits) {
    return {std::max(limits.from, stretch.from - by), std::min(limits.to, stretch.to + by)};
}

/// The fold, and the slabs on either side of it for as long as each is trimmed.
Interval trimmed_round(const Ribbon& ribbon, const Interval& fold) {
    const MedialAxis axis(ribbon, Claim::by_distance, 0);
    const std::vector<Slice>& slices = ribbon.slices();
    const auto goes_on = [&](std::size_t slab) {
        return slices[slab + 1].along == slices[slab].along || axis.trims(slab);
    };
    std::size_t first = ribbon.slab_at(ribbon.along(fold.from, Approach::arriving));
    std::size_t last = ribbon.slab_at(ribbon.along(fold.to, Approach::leaving));
    while (first > 0 && goes_on(first - 1)) {
        --first;
    }
    while (last + 2 < slices.size() && goes_on(last + 1)) {
        ++last;
    }
    return {slices[first].distance, slices[last + 1].distance};
}

FoldZone zone_round(const BentShape& shape, const Fold& fold, const Interval& limits) {
    FoldZone zone{.view = view_of(shape, fold)};
    const Interval seed{fold.from, fold.to};
    double size = 0;
    for (const double distance : {fold.from, fold.sharpest.distance, fold.to}) {
        const Extent extent(shape.bend.station(distance, Approach::leaving), shape.outline, zone.view);
        size = std::max(size, extent.widest());
    }
    // A ring is searched for less than a lap, or it would meet itself.
    const double furthest = shape.bend.run().ring ? (shape.bend.run().length() - seed.length()) / 2 : infinity;
    double margin = 0;
    for (double search = first_search * size;; search *= 2) {
        const Interval window = widened(seed, std::clamp(furthest, 0.0, search), limits);
        const Ribbon ribbon(shape, {window, window, zone.view});
        zone.core = trimmed_round(ribbon, seed);
        margin = easing_margin * std::max(ribbon.reach(), ribbon.height());
        // Trimming stops short of an end of the window when the other leg has reached the other end.
        const bool is_whole = (zone.core.from > window.from || window.from == limits.from) &&
                              (zone.core.to < window.to || window.to == limits.to);
        if (is_whole || search >= std::min(last_search * size, furthest)) {
            break;
        }
    }
    zone.core = widened(zone.core, core_margin * size, limits);
    zone.whole = widened(zone.core, margin, limits);
    // A lean that is changed must be wholly inside. None reaches further than a few margins.
    for (const Mitre& mitre : shape.bend.mitres_on(widened(zone.core, 4 * margin, limits))) {
        if (const Interval reach = widened(shape.bend.reach_of(mitre), 0, limits);
            reach.to >= zone.core.from && reach.from <= zone.core.to) {
            zone.whole = {std::min(zone.whole.from, reach.from), std::max(zone.whole.to, reach.to)};
        }
    }
    return zone;
}

void absorb(Candidate& kept, const Candidate& other) {
    const auto spanning = [](const Interval& a, const Interval& b) {
        return Interval{std::min(a.from, b.from), std::max(a.to, b.to)};
    };
    kept = {{spanning(kept.zone.whole, other.zone.whole), spanning(kept.zone.core, other.zone.core),
             other.depth > kept.depth ? other.zone.view : kept.zone.view},
            std::max(kept.depth, other.depth)};
}

Candidate shifted(Candidate candidate, double by) {
    for (Interval* run : {&candidate.zone.whole, &candidate.zone.core}) {
        *run = {run->from + by, run->to + by};
    }
    return candidate;
}

/// Zones need some ordinary mesh between them, so those that nearly touch are merged. `lap` is 0 for no ring.
std::vector<Candidate> merged(std::vector<Candidate> candidates, double lap) {
    constexpr double least_gap = 0.01;
    std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) { return candidate.zone.whole.from; });
    std::vector<Candidate> apart;
    for (const Candidate& candidate : candidates) {
        if (apart.empty() || candidate.zone.whole.from > apart.back().zone.whole.to + least_gap) {
            apart.push_back(candidate);
        } else {
            absorb(apart.back(), candidate);
        }
    }
    while (lap > 0 && apart.size() > 1 &&
           apart.front().zone.whole.from + lap <= apart.back().zone.whole.to + least_gap) {
        absorb(apart.back(), shifted(apart.front(), lap));
        apart.erase(apart.begin());
    }
    if (FoldZone& zone = apart.front().zone; lap > 0 && zone.whole.length() + least_gap >= lap) {
        zone.whole.ring = true;
    }
    return apart;
}

}  // namespace

FoldZones::FoldZones(const BentShape& shape, const std::vector<Fold>& folds, const Interval& covered) {
    if (folds.empty()) {
        return;
    }
    const Interval& run = shape.bend.run();
    lap_ = covered.ring ? shape.bend.line().length() : 0;
    const Interval limits = covered.ring ? Interval{run.from - lap_, run.to + lap_} : covered;
    std::vector<Candidate> candidates(folds.size());
    // In a tangle, the first fold's zone holds many of the rest, and they need no search of their own.
    constexpr std::size_t batch = 32;
    parallel_for((folds.size() + batch - 1) / batch, [&](std::size_t number) {
        const std::size_t first = number * batch;
        for (std::size_t i = first; i < std::min(first + batch, folds.size()); ++i) {
            const bool is_covered = i > first && folds[i].to <= candidates[i - 1].zone.core.to;
            candidates[i] = {is_covered ? candidates[i - 1].zone : zone_round(shape, folds[i], limits),
                             folds[i].sharpest.depth};
            candidates[i].zone.view = view_of(shape, folds[i]);
        }
    });
    for (const Candidate& candidate : merged(std::move(candidates), lap_)) {
        FoldZone& zone = zones_.emplace_back(candidate.zone);
        if (zone.whole.ring) {
            zone.whole = zone.core = run;
        }
        zone.view = view_that_lasts(shape.bend, zone);
    }
}

double FoldZones::shift_for(double distance) const {
    return lap_ > 0 ? -std::floor((distance - zones_.front().whole.from) / lap_) * lap_ : 0;
}

std::optional<FoldZones::Place> FoldZones::place_of(double distance) const {
    if (zones_.empty()) {
        return std::nullopt;
    }
    const double shift = shift_for(distance);
    const auto zone =
        std::ranges::lower_bound(zones_, distance + shift, {}, [](const FoldZone& own) { return own.whole.to; });
    if (zone == zones_.end() || zone->whole.from > distance + shift) {
        return std::nullopt;
    }
    return Place{static_cast<std::size_t>(zone - zones_.begin()), shift};
}

double FoldZones::in_zone(double distance, const Place& place, const Bend& bend) const {
    constexpr double rounding = 1e-9;
    const bool is_seam = lap_ > 0 && distance == bend.run().to && !zones_[place.zone].whole.ring;
    return bend.snapped(is_seam ? bend.run().from + (place.shift + lap_) : distance + place.shift, rounding);
}

std::vector<double> FoldZones::ends_between(double from, double to) const {
    std::vector<double> ends;
    if (zones_.empty()) {
        return ends;
    }
    const int laps = lap_ > 0 ? static_cast<int>(std::lround((shift_for(from) - shift_for(to)) / lap_)) : 0;
    for (int lap = 0; lap <= laps; ++lap) {
        const double shift = shift_for(from) - lap * lap_;
        for (auto zone =
                 std::ranges::lower_bound(zones_, from + shift, {}, [](const FoldZone& own) { return own.whole.to; });
             zone != zones_.end() && zone->whole.from < to + shift; ++zone) {
            std::ranges::copy_if(std::array{zone->whole.from - shift, zone->whole.to - shift}, std::back_inserter(ends),
                                 [&](double end) { return end > from && end < to; });
        }
    }
    return ends;
}

}  // namespace splinecast
