// Think of every slab's edge moving outward from the line, reaching the end of its arms at time 1. An arm ends where it
// first runs into another slab's edge, or into its own slab's focus. That is the straight skeleton of the line,
// weighted by width, but found one arm at a time, so that an error in one place cannot spread.
#include "generate/creases/medial_axis.hpp"

#include "core/parallel.hpp"

namespace splinecast {
namespace {

/// A slab's first and last arms are this fraction inside it, so that each belongs to that slab alone.
constexpr double end_inset = 1e-6;

/// The accuracy, as a fraction of a slab, of the place where one blocker gives way to another.
constexpr double change_accuracy = 1e-7;
constexpr int deepest_change = 12;

/// Metres along the ribbon between the two ends of a jump.
constexpr double jump_length = 1e-9;

/// Two legs lie on each other if they are within this spread of the middle between them. Their slabs sag as much.
constexpr double tie_spread = 4e-3;

/// Legs between which the line turns by more than this are on their way to cross.
constexpr double overpass_turn = radians(190);

/// Fractions of the ribbon's reach: a step that is always joined, and one that is still joined at a crossing.
constexpr double slight_step = 0.05;
constexpr double crossing_step = 0.2;

double cross_in_view(const Vec3& a, const Vec3& b) {
    return plan_cross(a, b);
}

double dot_in_view(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y;
}

double length_in_view(const Vec3& v) {
    return std::sqrt(dot_in_view(v, v));
}

bool are_opposed(const Vec3& a, const Vec3& b) {
    constexpr double least_sine = 2e-3;
    return dot_in_view(a, b) < 0 && std::abs(cross_in_view(a, b)) < least_sine * -dot_in_view(a, b);
}

/// The root at which `a x² + b x + c` is falling, or infinity.
double falling_root(double a, double b, double c) {
    const double discriminant = b * b - 4 * a * c;
    if (discriminant <= 0 || (a == 0 && b >= 0)) {
        return infinity;
    }
    return b < 0 ? 2 * c / (std::sqrt(discriminant) - b) : -(b + std::sqrt(discriminant)) / (2 * a);
}

}  // namespace

double joinable_step(const Ribbon& ribbon, double lateral) {
    constexpr double step_per_lateral = 1.7;  // Each side then slopes by 40° at most to meet the other.
    constexpr double step_per_reach = 0.8;
    return std::min(step_per_lateral * lateral, step_per_reach * ribbon.reach() + ribbon.height()) +
           slight_step * ribbon.reach();
}

double reach_in_view(const Slice& slice, std::size_t side, const Vec3& axis) {
    const Vec3 heading = unit_or(perpendicular_to(axis, slice.forward), Vec3(0));
    return glm::length(perpendicular_to(heading, perpendicular_to(axis, slice.arms[side])));
}

MedialAxis::MedialAxis(const Ribbon& ribbon, Claim claim, double grain) : ribbon_(ribbon), grain_(grain) {
    const Vec3 axis = ribbon.zone().view.axis;
    const Vec3 first = glm::normalize(glm::cross(axis, std::abs(axis.z) < 0.5 ? z_axis : x_axis));
    const Vec3 second = glm::cross(axis, first);
    const auto in_view = [&](const Vec3& v) {
        return Vec3(glm::dot(v, first), glm::dot(v, second), glm::dot(v, axis));
    };
    for (const Slice& slice : ribbon.slices()) {
        Seen seen{in_view(slice.hinge - ribbon.slices().front().hinge),
                  {in_view(slice.arms[0]), in_view(slice.arms[1])}};
        if (!seen_.empty()) {
            const Seen& last = seen_.back();
            seen.heading = last.heading + std::atan2(cross_in_view(last.arms[0], seen.arms[0]),
                                                     dot_in_view(last.arms[0], seen.arms[0]));
        }
        seen_.push_back(seen);
    }
    for (const std::size_t side : ribbon_sides) {
        if (claim == Claim::by_distance) {
            equalise_arms(side, axis);
        }
        for (const Seen& seen : seen_) {
            longest_arm_ = std::max(longest_arm_, length_in_view(seen.arms[side]));
        }
    }
    std::vector<BoxTree::Item> items;
    for (std::size_t slab = 0; slab + 1 < seen_.size(); ++slab) {
        if (is_active(slab)) {
            const Vec3 start(Vec2(seen_[slab].hinge), 0);
            const Vec3 end(Vec2(seen_[slab + 1].hinge), 0);
            items.push_back({slab, {glm::min(start, end), glm::max(start, end)}});
        }
    }
    hinges_ = BoxTree(std::move(items));
}

void MedialAxis::equalise_arms(std::size_t side, const Vec3& axis) {
    constexpr double most_lengthening = 100;
    std::vector<double> reaches;
    for (const Slice& slice : ribbon_.slices()) {
        reaches.push_back(reach_in_view(slice, side, axis));
    }
    const double longest = std::ranges::max(reaches);
    for (std::size_t i = 0; i < seen_.size() && longest > 0; ++i) {
        seen_[i].lengthenings[side] = longest / std::max(reaches[i], longest / most_lengthening);
        seen_[i].arms[side] *= seen_[i].lengthenings[side];
    }
}

bool MedialAxis::is_active(std::size_t slab) const {
    const Slice& start = ribbon_.slices()[slab];
    const Slice& end = ribbon_.slices()[slab + 1];
    const FoldZone& zone = ribbon_.zone();
    const bool holds_an_end = (start.distance == zone.whole.from && zone.whole.from < zone.core.from) ||
                              (end.distance == zone.whole.to && zone.whole.to > zone.core.to);
    return end.along > start.along && start.faces_axis && end.faces_axis && end.distance >= zone.core.from &&
           start.distance <= zone.core.to && !holds_an_end;
}

Vec3 MedialAxis::hinge_of(const Arm& arm) const {
    return seen_[arm.slab].hinge + (seen_[arm.slab + 1].hinge - seen_[arm.slab].hinge) * arm.fraction;
}

Vec3 MedialAxis::way_of(const Arm& arm) const {
    return glm::mix(seen_[arm.slab].arms[arm.side], seen_[arm.slab + 1].arms[arm.side], arm.fraction);
}

/// A slab's focus is where its two slices cross.
double MedialAxis::focal_spread(const Arm& arm) const {
    const Vec3& first = seen_[arm.slab].arms[arm.side];
    const Vec3& last = seen_[arm.slab + 1].arms[arm.side];
    if (are_opposed(first, last)) {
        return arm.side == 0 ? infinity : 0;
    }
    const double sign = sign_of_side(arm.side);
    const Vec3 chord = seen_[arm.slab + 1].hinge - seen_[arm.slab].hinge;
    const double closing = sign * cross_in_view(first, last);
    const double room = sign * cross_in_view(chord, last);
    constexpr double parallel = 1e-9;
    if (closing <= parallel * length_in_view(first) * length_in_view(last)) {
        return infinity;
    }
    const Vec3 focus = seen_[arm.slab].hinge + first * (room / closing);
    const Vec3 way = way_of(arm);
    return room > 0 ? std::max(0.0, dot_in_view(focus - hinge_of(arm), way) / dot_in_view(way, way)) : 0;
}

bool MedialAxis::can_join(const Arm& arm, const Arm& other, double spread) const {
    const Vec3 way = way_of(arm);
    const Vec3 other_way = way_of(other);
    const double step = std::abs(hinge_of(arm).z - hinge_of(other).z + (way.z - other_way.z) * spread);
    double apart = std::abs(ribbon_.slices()[arm.slab].distance - ribbon_.slices()[other.slab].distance);
    double turn = seen_[std::max(arm.slab, other.slab)].heading - seen_[std::min(arm.slab, other.slab)].heading;
    if (const Interval& whole = ribbon_.zone().whole; whole.ring && apart > whole.length() / 2) {
        apart = whole.length() - apart;
        turn = seen_.back().heading - turn;
    }
    if (std::abs(turn) > overpass_turn && apart > 2 * ribbon_.reach()) {
        return step <= crossing_step * ribbon_.reach();
    }
    return step <= joinable_step(ribbon_, spread * (length_in_view(way) + length_in_view(other_way)) / 2);
}

/// The spread at which the blocker stops the arm, or infinity if it does not.
double MedialAxis::spread_at(const Arm& arm, Blocker blocker) const {
    const std::size_t slab = blocker / 2;
    const std::size_t side = blocker % 2;
    if (blocker == nothing || slab == arm.slab) {
        return blocker == nothing ? 1 : focal_spread(arm);
    }
    const Vec3& first = seen_[slab].arms[side];
    const Vec3 edge = seen_[slab + 1].hinge - seen_[slab].hinge;
    const Vec3 edge_rate = seen_[slab + 1].arms[side] - first;
    const Vec3 way = way_of(arm);
    const Vec3 tip = hinge_of(arm) - seen_[slab].hinge;
    const Vec3 tip_rate = way - first;
    const double sign = sign_of_side(side);
    const double root = falling_root(sign * cross_in_view(edge_rate, tip_rate),
                                     sign * (cross_in_view(edge, tip_rate) + cross_in_view(edge_rate, tip)),
                                     sign * cross_in_view(edge, tip));
    if (!(root > -tie_spread && root < 1)) {
        return infinity;
    }
    const double spread = std::max(0.0, root);
    const Vec3 front = edge + edge_rate * spread;
    const Arm other{slab, side, dot_in_view(tip + tip_rate * spread, front) / dot_in_view(front, front)};
    // A bevel's arms all start at the ends of its neighbours, which do not stop them there.
    constexpr double rounding = 1e-10;
    constexpr double at_the_line = 1e-7;
    const double inset = root < at_the_line ? rounding : -rounding;
    if (!(other.fraction >= inset && other.fraction <= 1 - inset && sign * cross_in_view(front, way_of(other)) > 0)) {
        return infinity;
    }
    const bool is_stopped = runs_back_along(arm, other) ? arm.side == 1 && side == 1 : root >= 0;
    return is_stopped && can_join(arm, other, spread) ? spread : infinity;
}

/// Where the line returns exactly along itself, only rounding says which leg is on which side. Each then keeps side 0.
bool MedialAxis::runs_back_along(const Arm& arm, const Arm& other) const {
    return are_opposed(way_of({arm.slab, 0, arm.fraction}), way_of({other.slab, 0, other.fraction})) &&
           length_in_view(hinge_of(arm) - hinge_of(other)) < 2 * tie_spread * length_in_view(way_of(arm));
}

// Finds what stops an arm first. In the tangle of a recorded stop most arms end at once, among thousands of slabs, so
// the search starts small.
MedialAxis::Cast MedialAxis::cast(const Arm& arm) const {
    constexpr std::array<double, 3> searched_spreads{1.0 / 64, 1.0 / 8, 1};
    Cast best{arm};
    if (!is_active(arm.slab)) {
        return best;
    }
    const auto consider = [&](Blocker blocker) {
        if (const double spread = spread_at(arm, blocker); spread < best.spread) {
            best = {arm, spread, blocker};
        }
    };
    consider(2 * arm.slab + arm.side);
    const Vec3 hinge(Vec2(hinge_of(arm)), 0);
    for (const double searched : searched_spreads) {
        const double spread = std::min(searched, best.spread);
        const Vec3 tip = hinge + Vec3(Vec2(way_of(arm)), 0) * spread;
        const Vec3 radius(spread * longest_arm_ + grain_);
        hinges_.query({tip - radius, tip + radius}, [&](const BoxTree::Item& item) {
            for (const std::size_t side : ribbon_sides) {
                if (item.id != arm.slab) {
                    consider(2 * item.id + side);
                }
            }
        });
        if (best.spread <= searched) {
            break;
        }
    }
    return best;
}

ArmEnd MedialAxis::end_of(const Cast& cast) const {
    const auto& [slab, side, fraction] = cast.arm;
    const Slice& start = ribbon_.slices()[slab];
    const Slice& end = ribbon_.slices()[slab + 1];
    const double first = seen_[slab].lengthenings[side];
    const double last = seen_[slab + 1].lengthenings[side];
    const Vec3 arm = glm::mix(start.arms[side] * first, end.arms[side] * last, fraction);
    const double length = glm::length(arm);
    const bool is_cut = (1 - cast.spread) * length >= grain_ || cast.spread < 0.5;
    const double kept = cast.spread * length < grain_ ? 0 : cast.spread;
    return {std::lerp(start.along, end.along, fraction), (is_cut ? kept : 1) / std::lerp(1 / first, 1 / last, fraction),
            glm::mix(start.hinge, end.hinge, fraction) + arm * cast.spread, is_cut};
}

bool MedialAxis::are_apart(const Cast& a, const Cast& b) const {
    return length_in_view(hinge_of(a.arm) + way_of(a.arm) * a.spread - hinge_of(b.arm) - way_of(b.arm) * b.spread) >
           grain_;
}

/// Adds the casts between these two at which the blocker changes.
void MedialAxis::append_changes(const Cast& low, const Cast& high, int depth, std::vector<Cast>& casts) const {
    if (low.blocker == high.blocker || depth == deepest_change || !are_apart(low, high) ||
        high.arm.fraction - low.arm.fraction <= 2 * change_accuracy) {
        return;
    }
    Arm before = low.arm;
    Arm after = high.arm;
    while (after.fraction - before.fraction > change_accuracy) {
        const Arm middle{before.slab, before.side, (before.fraction + after.fraction) / 2};
        const double by_low = spread_at(middle, low.blocker);
        (by_low <= 1 && by_low <= spread_at(middle, high.blocker) ? before : after) = middle;
    }
    const Cast first = cast(before);
    const Cast second = cast(after);
    append_changes(low, first, depth + 1, casts);
    if (first.blocker != second.blocker) {
        casts.push_back(first);
        if (are_apart(first, second)) {
            casts.push_back(second);
        }
    }
    append_changes(second, high, depth + 1, casts);
}

std::vector<MedialAxis::Cast> MedialAxis::casts_in(std::size_t slab, std::size_t side) const {
    const Cast middle = cast({slab, side, 0.5 + end_inset});
    const Cast last = cast({slab, side, 1 - end_inset});
    std::vector<Cast> casts{cast({slab, side, end_inset})};
    append_changes(Cast(casts.front()), middle, 0, casts);
    append_changes(middle, last, 0, casts);
    casts.push_back(last);
    return casts;
}

bool MedialAxis::trims(std::size_t slab) const {
    return std::ranges::any_of(ribbon_sides, [&](std::size_t side) {
        return cast({slab, side, end_inset}).spread < 1 || cast({slab, side, 1 - end_inset}).spread < 1;
    });
}

std::vector<ArmEnd> MedialAxis::edge(std::size_t side) const {
    const std::vector<Slice>& slices = ribbon_.slices();
    std::vector<std::vector<Cast>> slabs(slices.size() - 1);
    parallel_for(slabs.size(), [&](std::size_t slab) {
        if (slices[slab + 1].along > slices[slab].along) {
            slabs[slab] = casts_in(slab, side);
        }
    });
    std::erase_if(slabs, [](const std::vector<Cast>& casts) { return casts.empty(); });
    // On a slice, the shorter of the arms on either side of it holds.
    const auto on_slice = [&](std::size_t next) {
        const bool is_ring = ribbon_.zone().whole.ring;
        const Cast& after = next < slabs.size() || is_ring ? slabs[next % slabs.size()].front() : slabs.back().back();
        const Cast& before = next > 0 || is_ring ? slabs[(next + slabs.size() - 1) % slabs.size()].back() : after;
        return before.spread < after.spread ? before : after;
    };
    std::vector<ArmEnd> ends;
    for (std::size_t i = 0; i < slabs.size(); ++i) {
        const std::size_t slab = slabs[i].front().arm.slab;
        const ArmEnd last = end_of(on_slice(i + 1));
        ends.push_back(end_of(on_slice(i)));
        ends.back().along = slices[slab].along;
        for (const Cast& own : slabs[i]) {
            ArmEnd end = end_of(own);
            end.along = std::max(end.along, ends.back().along + jump_length);
            const auto repeats = [&](const ArmEnd& other, double fraction) {
                return std::abs(own.arm.fraction - fraction) <= 2 * end_inset &&
                       ((!end.is_cut && !other.is_cut) || glm::distance(end.position, other.position) <= grain_);
            };
            if (!repeats(ends.back(), 0) && !repeats(last, 1)) {
                end.along = std::min(end.along, slices[slab + 1].along - jump_length);
                ends.resize(ends.size() + (end.along > ends.back().along ? 1 : 0), end);
            }
        }
    }
    ends.push_back(end_of(on_slice(slabs.size())));
    ends.back().along = ribbon_.length();
    return ends;
}

}  // namespace splinecast
