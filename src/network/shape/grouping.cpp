#include "network/shape/grouping.hpp"

#include <map>
#include <utility>

#include "core/disjoint_sets.hpp"
#include "core/parallel.hpp"

namespace splinecast {
namespace {

/// Metres that a mouth keeps from where its road touches another.
constexpr double mouth_clearance = 0.03;

/// A mitre's lean needs more room than the corner overlaps itself in.
Stretches padded_folds(const Spline& path, std::vector<Interval> folds) {
    constexpr double share = 0.15;
    for (Interval& fold : folds) {
        const double margin = mouth_clearance + share * fold.length();
        fold = {fold.from - margin, fold.to + margin};
    }
    return {path.curve(), folds};
}

class Grouper {
public:
    Grouper(const Roadmap& map, const std::vector<RoadNode>& nodes, const Contacts& contacts, double corner_radius,
            bool is_level)
        : map_(map),
          rules_{map, corner_radius, is_level, {}, std::vector<std::array<bool, 2>>(map.paths().size())},
          cores_(map.paths().size()),
          sets_(contacts.meetings.size()) {
        for (std::size_t road = 0; road < cores_.size(); ++road) {
            rules_.folds.push_back(padded_folds(map.path(road), contacts.folds[road]));
        }
        for (const RoadNode& node : nodes) {
            for (const auto& [place, is_end] : node.touches) {
                rules_.met[place.road].at(place.distance > 0 ? 1 : 0) |= is_end;
            }
        }
        for (std::size_t i = 0; i < contacts.meetings.size(); ++i) {
            for (const auto& [road, along] : contacts.meetings[i]) {
                cores_[road].push_back({{along.from - mouth_clearance, along.to + mouth_clearance}, {}, i});
                cores_[road].back().taken = cores_[road].back().along;
            }
        }
    }

    [[nodiscard]] std::vector<JunctionShape> shapes() && {
        std::vector<Junction> junctions;
        for (bool has_changed = merge(), is_first = true; has_changed || is_first; has_changed = merge()) {
            is_first = false;
            junctions = reshaped(std::move(junctions));
        }
        std::vector<JunctionShape> shapes;
        shapes.reserve(junctions.size());
        for (Junction& junction : junctions) {
            shapes.push_back(std::move(*junction.shape));
        }
        return shapes;
    }

private:
    struct Core {
        Interval along;
        Interval taken;  // With its corners, as they were last shaped.
        std::size_t set = 0;
        bool must_grow = false;
    };

    struct Junction {
        std::vector<JunctionClaim> claims;
        std::vector<Core*> cores;
        std::optional<JunctionShape> shape;
    };

    [[nodiscard]] double shortest_road(std::size_t road, double distance) const {
        return map_.width_at({road, distance}) / 4;
    }

    void absorb(Core& core, const Core& next, double shift) {
        const auto both = [&](const Interval& a, const Interval& b) {
            return Interval{std::min(a.from, b.from + shift), std::max(a.to, b.to + shift)};
        };
        core = {both(core.along, next.along), both(core.taken, next.taken), core.set};
        sets_.join(core.set, next.set);
    }

    /// Gives whether anything changed.
    bool merge_on(std::size_t road) {
        std::vector<Core> merged;
        std::ranges::sort(cores_[road], {}, [](const Core& core) { return core.taken.from; });
        bool has_changed = false;
        for (Core& core : cores_[road]) {
            has_changed = has_changed || core.must_grow;
            core.along = std::exchange(core.must_grow, false) ? core.taken : core.along;
            if (!merged.empty() && core.taken.from < merged.back().taken.to + shortest_road(road, core.taken.from)) {
                absorb(merged.back(), core, 0);
                has_changed = true;
            } else {
                merged.push_back(core);
            }
        }
        cores_[road] = std::move(merged);
        return (map_.path(road).closed() ? merge_round_start(road) : reach_ends(road)) || has_changed;
    }

    bool reach_ends(std::size_t road) {
        const double length = map_.path(road).length();
        Core& first = cores_[road].front();
        Core& last = cores_[road].back();
        const Interval before{first.along.from, last.along.to};
        if (first.taken.from < shortest_road(road, 0)) {
            first.along.from = first.taken.from = 0;
        }
        if (last.taken.to > length - shortest_road(road, length)) {
            last.along.to = last.taken.to = length;
        }
        return first.along.from != before.from || last.along.to != before.to;
    }

    bool merge_round_start(std::size_t road) {
        const double lap = map_.path(road).length();
        std::vector<Core>& cores = cores_[road];
        bool has_changed = false;
        while (!cores.front().along.ring &&
               cores.front().taken.from + lap < cores.back().taken.to + shortest_road(road, cores.back().taken.to)) {
            has_changed = true;
            if (cores.size() == 1) {
                cores.front().along = cores.front().taken = {0, lap, true};
            } else {
                absorb(cores.back(), cores.front(), lap);
                cores.erase(cores.begin());
            }
        }
        return has_changed;
    }

    bool merge() {
        bool has_changed = false;
        for (std::size_t road = 0; road < cores_.size(); ++road) {
            has_changed = (!cores_[road].empty() && merge_on(road)) || has_changed;
        }
        return has_changed;
    }

    /// A window stops at the next junction's core. Two of one junction stop short of each other, and of a road's end.
    [[nodiscard]] JunctionClaim claim_of(std::size_t road, std::size_t index) {
        const Spline& path = map_.path(road);
        const std::vector<Core>& cores = cores_[road];
        const Core& own = cores[index];
        const auto reach = [&](bool is_far) {
            const double end = is_far ? own.along.to : own.along.from;
            const double wanted = longest_tangent(rules_.corner_radius) + map_.width_at({road, end});
            const bool wraps = index == (is_far ? cores.size() - 1 : 0);
            if (wraps && !path.closed()) {
                const double room = is_far ? path.length() - end : end;
                return room > 0 ? std::min(wanted, room - shortest_road(road, end) / 4) : 0;
            }
            const Core& next = cores[(index + (is_far ? 1 : cores.size() - 1)) % cores.size()];
            const double room = (is_far ? next.along.from - end : end - next.along.to) + (wraps ? path.length() : 0);
            const bool is_own = sets_.root(next.set) == sets_.root(own.set);
            return std::min(wanted, is_own ? (room - shortest_road(road, end) / 2) / 2 : room);
        };
        if (own.along.ring) {
            return {road, own.along, own.along};
        }
        return {road,
                own.along,
                {clear_of_folds(road, own.along.from, -reach(false)), clear_of_folds(road, own.along.to, reach(true))}};
    }

    /// The end of a window, drawn back from a fold if it can be. If it cannot, the core will have to grow.
    [[nodiscard]] double clear_of_folds(std::size_t road, double core_end, double reach) const {
        const double on_lap = map_.path(road).wrapped(core_end + reach);
        const std::optional<Interval> fold = rules_.folds[road].run_at(on_lap);
        if (!fold) {
            return core_end + reach;
        }
        const double back = reach > 0 ? on_lap - fold->from : fold->to - on_lap;
        return core_end + std::copysign(std::max(0.0, std::abs(reach) - back), reach);
    }

    [[nodiscard]] auto rank_of(const JunctionClaim& claim) const {
        constexpr double per_metre = 1e3;
        const RoadPlace middle{claim.road, (claim.core.from + claim.core.to) / 2};
        const RoadStretch core{claim.road, claim.core};
        const Vec2 place = glm::round(in_plan(map_.path(claim.road).curve().bounds().centre()) * per_metre);
        return std::tuple(-std::round(map_.width_at(middle) * per_metre),
                          !has_mouth(map_, core, false) || !has_mouth(map_, core, true),
                          -std::round(map_.path(claim.road).length() * per_metre), place.x, place.y);
    }

    [[nodiscard]] std::vector<Junction> gathered() {
        std::map<std::size_t, std::vector<std::pair<JunctionClaim, Core*>>> by_set;
        for (std::size_t road = 0; road < cores_.size(); ++road) {
            for (std::size_t i = 0; i < cores_[road].size(); ++i) {
                by_set[sets_.root(cores_[road][i].set)].emplace_back(claim_of(road, i), &cores_[road][i]);
            }
        }
        std::vector<Junction> junctions;
        for (auto& [set, members] : by_set) {
            std::ranges::stable_sort(members, {}, [&](const auto& member) { return rank_of(member.first); });
            Junction& junction = junctions.emplace_back();
            for (const auto& [claim, core] : members) {
                junction.claims.push_back(claim);
                junction.cores.push_back(core);
            }
        }
        return junctions;
    }

    /// Shapes the junctions whose claims have changed.
    [[nodiscard]] std::vector<Junction> reshaped(std::vector<Junction> earlier) {
        const auto name_of = [](const Junction& own) { return std::pair(own.claims[0].road, own.claims[0].core.from); };
        std::map<std::pair<std::size_t, double>, Junction*> known;
        for (Junction& junction : earlier) {
            known.emplace(name_of(junction), &junction);
        }
        std::vector<Junction> junctions = gathered();
        parallel_for(junctions.size(), [&](std::size_t i) {
            Junction& junction = junctions[i];
            const auto old = known.find(name_of(junction));
            junction.shape = old != known.end() && old->second->claims == junction.claims
                                 ? std::move(old->second->shape)
                                 : shape_junction(junction.claims, rules_);
            for (std::size_t own = 0; own < junction.cores.size(); ++own) {
                const Interval& taken = junction.shape->stretches[own].along;
                const Interval& window = junction.claims[own].window;
                junction.cores[own]->taken = taken;
                junction.cores[own]->must_grow = taken.from < window.from || taken.to > window.to;
            }
        });
        return junctions;
    }

    const Roadmap& map_;
    ShapeRules rules_;
    std::vector<std::vector<Core>> cores_;  // For each road, in order.
    DisjointSets sets_;
};

}  // namespace

std::vector<JunctionShape> shape_junctions(const Roadmap& map, const std::vector<RoadNode>& nodes,
                                           const Contacts& contacts, double corner_radius, bool is_level) {
    return Grouper(map, nodes, contacts, corner_radius, is_level).shapes();
}

}  // namespace splinecast
