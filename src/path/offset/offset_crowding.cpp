#include "path/offset/offset_crowding.hpp"

namespace splinecast {
namespace {

/// A point is crowded if some part of the path is within this fraction of its offset. It is below 1 so that rounding
/// cannot crowd a point against its own stretch of the path.
constexpr double crowded_share = 0.98;

/// The line is tested at steps of this fraction of the offset, and ends that are no further apart are pulled together.
constexpr double stride_share = 0.25;
constexpr double most_strides = 1000;

/// The line has room again once it has had room for this many times its offset. At a sharp tip it seems to have some at
/// first, for longer.
constexpr double clear_reaches = 0.5;
constexpr double tip_reaches = 3;
constexpr double tip_turn = radians(150);

/// The radius round a point of the line that the path must keep out of. `arm` is the point's offset. A line that is
/// beside its path is trimmed in plan, so on a slope the other leg may be as near as it is in plan.
double claimed_radius(const Vec3& arm) {
    const double in_plan = glm::length(perpendicular_to(y_axis, arm));
    return in_plan > std::abs(arm.y) ? in_plan : glm::length(arm);
}

class Crowding {
public:
    Crowding(const OffsetTrace& trace, std::vector<Leg>& legs, double reach)
        : trace_(&trace), legs_(&legs), reach_(reach) {}

    /// Clears the line from a backward leg on, in one direction. Gives how many metres of path that took.
    double clear_from(std::size_t backward, std::ptrdiff_t direction) {
        const std::ptrdiff_t count = std::ssize(*legs_);
        const std::ptrdiff_t beside = (static_cast<std::ptrdiff_t>(backward) + direction + count) % count;
        if ((*legs_)[static_cast<std::size_t>(beside)].kind == Leg::Kind::backward) {
            return 0;
        }
        std::vector<Leg*> passed;
        Search search{.wanted = (turn_round(backward) > tip_turn ? tip_reaches : clear_reaches) * reach_};
        for (std::ptrdiff_t away = 1; away < count && search.clear < search.wanted; ++away) {
            const std::ptrdiff_t index = static_cast<std::ptrdiff_t>(backward) + away * direction;
            Leg& leg = (*legs_)[static_cast<std::size_t>((index + count) % count)];
            if ((!trace_->path().closed() && (index < 0 || index >= count)) || leg.kind == Leg::Kind::backward) {
                break;  // Another backward leg is cleared by a call of its own.
            }
            if (leg.kind != Leg::Kind::beyond) {
                passed.push_back(&leg);
                try_leg(leg, passed.size(), direction, search);
            }
        }
        for (std::size_t i = 0; i < search.legs; ++i) {
            if (i + 1 < search.legs || search.share == 1) {
                passed[i]->kind = Leg::Kind::beyond;
            } else {
                *passed[i] = direction > 0 ? passed[i]->part(*trace_, search.share, 1)
                                           : passed[i]->part(*trace_, 0, 1 - search.share);
            }
        }
        return search.cleared;
    }

private:
    struct Search {
        std::size_t legs = 0;  // The legs up to the last crowded place. `share` is the fraction of the last one.
        double share = 0;
        double cleared = 0;  // Metres of path up to the last crowded place.
        double walked = 0;   // Metres of path in the legs that have been tried.
        double clear = 0;    // Metres of line since the last crowded place.
        double wanted = 0;   // The value of `clear` that ends the search.
    };

    /// Radians that the path turns beside a backward leg, and beside those that adjoin it.
    [[nodiscard]] double turn_round(std::size_t backward) const {
        const auto is_backward = [](const Leg& leg) { return leg.kind == Leg::Kind::backward; };
        auto leg = legs_->begin() + static_cast<std::ptrdiff_t>(backward);
        while (leg != legs_->begin() && is_backward(*(leg - 1))) {
            --leg;
        }
        double turn = 0;
        for (; leg != legs_->end() && is_backward(*leg); ++leg) {
            turn += glm::length(leg->turn);
        }
        return turn;
    }

    void try_leg(const Leg& leg, std::size_t number, std::ptrdiff_t direction, Search& search) const {
        const int strides =
            static_cast<int>(std::clamp(std::ceil(leg.length() / (stride_share * reach_)), 1.0, most_strides));
        for (int i = 0; i <= strides && search.clear < search.wanted; ++i) {
            const double share = static_cast<double>(i) / strides;
            const double own = direction > 0 ? share : 1 - share;
            search.clear += i == 0 ? 0 : leg.length() / strides;
            if (is_crowded(leg.at(*trace_, own).position, std::lerp(leg.from, leg.to, own),
                           search.walked + share * (leg.to - leg.from))) {
                const double next = static_cast<double>(std::min(strides, i + 1)) / strides;
                search = {number,        next, search.walked + next * (leg.to - leg.from),
                          search.walked, 0,    clear_reaches * reach_};
            }
        }
        search.walked += leg.to - leg.from;
    }

    /// The other leg of a hairpin is as far past the bend as this point is before it. Each step along the path is as
    /// long as the room to spare, so none can pass a crowded place.
    [[nodiscard]] bool is_crowded(const Vec3& point, double distance, double from_bend) const {
        const Spline& path = trace_->path();
        const double room = crowded_share * claimed_radius(point - path.at(distance).position);
        const double window = std::min(path.length(), 3 * from_bend + 4 * pi * reach_);
        const double last = path.closed() ? distance + window : std::min(path.length(), distance + window);
        for (double other = path.closed() ? distance - window : std::max(0.0, distance - window); other < last;) {
            const double spare = glm::distance(point, path.curve().position(path.curve().locate(other))) - room;
            if (spare < 0) {
                return true;
            }
            other += std::max(spare, reach_ * (1 - crowded_share));
        }
        return false;
    }

    const OffsetTrace* trace_;
    std::vector<Leg>* legs_;
    double reach_;
};

}  // namespace

TrimmedLegs without_crowded_legs(const OffsetTrace& trace, std::vector<Leg> legs, double reach) {
    const Spline& path = trace.path();
    TrimmedLegs result;
    Crowding crowding(trace, legs, reach);
    for (std::size_t i = 0; i < legs.size(); ++i) {
        if (legs[i].kind == Leg::Kind::backward) {
            const double before = crowding.clear_from(i, -1);
            const double after = crowding.clear_from(i, 1);
            if (before + after > 0) {
                result.crowded.push_back(
                    {std::max(0.0, legs[i].from - before), std::min(path.length(), legs[i].to + after)});
            }
        }
    }
    const auto is_dropped = [](const Leg& leg) {
        return leg.kind == Leg::Kind::backward || leg.kind == Leg::Kind::beyond;
    };
    for (std::size_t i = 0; i < legs.size(); ++i) {
        if (is_dropped(legs[i])) {
            continue;
        }
        result.legs.push_back(legs[i]);
        std::size_t next = i + 1;
        while (is_dropped(legs[next % legs.size()])) {
            ++next;
        }
        const Vec3& resumes = legs[next % legs.size()].start;
        if (next > i + 1 && (path.closed() || next < legs.size()) &&
            glm::distance(legs[i].end, resumes) > stride_share * reach) {
            result.legs.push_back(
                {Leg::Kind::bridge, legs[i].to, legs[i].to, legs[i].end, resumes, Approach::arriving});
        }
    }
    start_at_zero(result.legs);
    return result;
}

}  // namespace splinecast
