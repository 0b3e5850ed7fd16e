// A loop is a stretch that crosses itself, holds a backward leg and is local. An overpass crosses too, but its path
// turns by more than half a circle between the two passes, and a loop's by less.
#include "path/offset/offset_loops.hpp"

#include <optional>
#include <span>

#include "core/job.hpp"
#include "path/offset/local_loop.hpp"
#include "path/offset/offset_crowding.hpp"

namespace splinecast {
namespace {

/// A crossing is looked for within `search_reaches` times the offset of a backward leg, along the path, and within
/// `most_searched` legs of it.
constexpr double search_reaches = 30;
constexpr std::size_t most_searched = 2000;

constexpr double most_loop_turn = radians(190);

class LoopTrimmer {
public:
    LoopTrimmer(const OffsetTrace& trace, double reach) : trace_(&trace), window_(search_reaches * reach) {}

    void add(Leg leg) {
        const double start = along_;
        const Vec3 turned = turned_;
        along_ += leg.to - leg.from;
        turned_ += leg.turn;
        if (leg.kind == Leg::Kind::backward) {
            backward_.push_back(kept_.size());
        } else if (!backward_.empty() && start - kept_[backward_.back()].along <= window_) {
            trim_against(leg, turned);
        }
        kept_.push_back({leg, along_, turned_});
    }

    [[nodiscard]] std::vector<Leg> legs() const {
        std::vector<Leg> legs;
        for (const Kept& kept : kept_) {
            if (kept.leg.kind != Leg::Kind::beyond) {
                legs.push_back(kept.leg);
            }
        }
        return legs;
    }

private:
    struct Kept {
        Leg leg;
        double along;  // Metres of path up to the leg's end. `turned` is the sum of the path's turns up to there.
        Vec3 turned;
    };

    struct Crossing {
        std::size_t kept = 0;
        Vec2 shares{};  // The fractions along that kept leg, and along the new leg.
        Vec3 axis{};
    };

    /// If the new leg closes a local loop, cuts the loop out. A loop in plan may hold backward legs from creases in the
    /// ground, so the view in plan is always tried.
    void trim_against(Leg& leg, const Vec3& turned) {
        std::optional<Crossing> found;
        const Vec3 own = trimming_axis(kept_[backward_.back()].leg.turn);
        for (const Vec3& axis : {y_axis, -y_axis}) {
            found = found ? found : earliest_crossing(leg, turned, axis);
        }
        if (!found && std::abs(own.y) < 1) {
            found = earliest_crossing(leg, turned, own);
        }
        if (found) {
            kept_.resize(found->kept + 1);
            backward_.erase(std::ranges::lower_bound(backward_, kept_.size()), backward_.end());
            cut_at_crossing(kept_.back().leg, leg, found->shares, found->axis);
        }
    }

    /// Of several crossings, the earliest has the loop that holds the others.
    [[nodiscard]] std::optional<Crossing> earliest_crossing(const Leg& leg, const Vec3& turned,
                                                            const Vec3& axis) const {
        constexpr double rounding = 1e-9;
        const std::size_t last = backward_.back();
        std::optional<Crossing> found;
        for (std::size_t i = last; i-- > 0;) {
            if (!(last - i <= most_searched && kept_[last].along - kept_[i].along <= window_)) {
                break;
            }
            const Leg& other = kept_[i].leg;
            const std::optional<Vec2> shares =
                crossing_of({other.start, other.end - other.start}, {leg.start, leg.end - leg.start}, axis);
            if (shares && std::min(shares->x, shares->y) >= -rounding &&
                std::max(shares->x, shares->y) <= 1 + rounding && other.kind != Leg::Kind::backward &&
                std::abs(glm::dot(turned - kept_[i].turned, axis)) < most_loop_turn) {
                std::vector<Leg> loop{other.part(*trace_, std::clamp(shares->x, 0.0, 1.0), 1)};
                std::ranges::transform(std::span(kept_).subspan(i + 1), std::back_inserter(loop), &Kept::leg);
                loop.push_back(leg.part(*trace_, 0, std::clamp(shares->y, 0.0, 1.0)));
                found = is_local_loop(*trace_, loop, axis) ? Crossing{i, *shares, axis} : found;
            }
        }
        return found;
    }

    /// Newton's method takes the crossing from the chords to the curves.
    void cut_at_crossing(Leg& first, Leg& second, Vec2 shares, const Vec3& axis) const {
        shares = glm::clamp(shares, 0.0, 1.0);
        for (int step = 0; step < 3; ++step) {
            const Vec2 change =
                crossing_of(first.at(*trace_, shares.x), second.at(*trace_, shares.y), axis).value_or(Vec2(0));
            shares = glm::clamp(shares + change, 0.0, 1.0);
        }
        first = first.part(*trace_, 0, shares.x);
        second = second.part(*trace_, shares.y, 1);
    }

    const OffsetTrace* trace_;
    double window_;
    std::vector<Kept> kept_;
    std::vector<std::size_t> backward_;  // Indices into `kept_` of the backward legs that no loop has taken yet.
    double along_ = 0;
    Vec3 turned_{};
};

/// A ring is opened where it is least likely to be inside a loop: halfway along its longest forward stretch.
void open_ring(const OffsetTrace& trace, std::vector<Leg>& legs) {
    std::ranges::rotate(legs, std::ranges::find(legs, Leg::Kind::backward, &Leg::kind));
    std::size_t best = 0;
    double longest = 0;
    double length = 0;
    for (std::size_t i = legs.size(); i-- > 0;) {
        length = legs[i].kind == Leg::Kind::backward ? 0 : length + legs[i].length();
        if (length > longest) {
            longest = length;
            best = i;
        }
    }
    double rest = longest / 2;
    for (; rest > legs[best].length(); ++best) {
        rest -= legs[best].length();
    }
    const Leg whole = legs[best];
    const double share = rest > 0 ? rest / whole.length() : 0;
    std::ranges::rotate(legs, legs.begin() + static_cast<std::ptrdiff_t>(best));
    legs.front() = whole.part(trace, share, 1);
    legs.push_back(whole.part(trace, 0, share));
}

void extend_ends(const Spline& path, double reach, std::vector<Leg>& legs) {
    const Vec3 start = legs.front().start;
    const Vec3 end = legs.back().end;
    legs.insert(legs.begin(), {Leg::Kind::beyond, 0, 0, start - path.at(0).forward * reach * 4.0, start});
    legs.push_back(
        {Leg::Kind::beyond, path.length(), path.length(), end, end + path.at(path.length()).forward * reach * 4.0});
}

}  // namespace

TrimmedLegs trim_loops(const OffsetTrace& trace, std::vector<Leg> legs) {
    const Spline& path = trace.path();
    double reach = 0;
    for (const Leg& leg : legs) {
        stop_if_cancelled();
        if (leg.kind == Leg::Kind::backward) {
            reach = std::max(reach, glm::distance(leg.start, path.at(leg.from).position));
        }
    }
    if (std::ranges::count(legs, Leg::Kind::backward, &Leg::kind) == 0) {
        return {std::move(legs)};
    }
    if (path.closed()) {
        open_ring(trace, legs);
    } else {
        extend_ends(path, reach, legs);
    }
    LoopTrimmer trimmer(trace, reach);
    for (const Leg& leg : legs) {
        trimmer.add(leg);
    }
    return without_crowded_legs(trace, trimmer.legs(), reach);
}

}  // namespace splinecast
