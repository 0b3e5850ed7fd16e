// Cells are compared in pairs, but two roads are judged over each whole region that they share. Otherwise the end of a
// short bridge would meet the edge of the wide road beneath it.
#include "network/plan/contacts.hpp"

#include <atomic>
#include <map>
#include <span>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

using RoadPair = std::pair<std::size_t, std::size_t>;

/// Two cells that overlap. The first is on the earlier road, or earlier on the same one.
struct Overlap {
    RoadPair roads;
    std::array<Interval, 2> along;
    double step = 0;  // The least by which their heights differ.
    bool shares_level = false;
    std::optional<Vec2> crossing;  // The distances at which their paths cross.

    [[nodiscard]] bool meets() const { return shares_level && step <= greatest_step; }
};

Interval spanning(const Interval& a, const Interval& b) {
    return {std::min(a.from, b.from), std::max(a.to, b.to)};
}

bool is_within(const Interval& a, const Interval& b, double slack) {
    return a.from <= b.to + slack && b.from <= a.to + slack;
}

std::optional<Overlap> overlap_between(const Roadmap& map, const RoadCell& a, const RoadCell& b) {
    constexpr double hair = 1e-6;  // A crossing just at a rung must not slip between two cells.
    const Polygon common = overlap_of(a.outline, b.outline);
    if (common.empty()) {
        return std::nullopt;
    }
    const Interval none{infinity, -infinity};
    Overlap overlap{{a.road, b.road}, {none, none}};
    Interval steps = none;
    for (const Vec2& corner : common) {
        const Vec2 shares(a.share_at(corner), b.share_at(corner));
        const double step = map.step_between(a.height_at(shares.x), b.height_at(shares.y));
        steps = spanning(steps, {step, step});
        overlap.along = {spanning(overlap.along[0], {a.distance_at(shares.x), a.distance_at(shares.x)}),
                         spanning(overlap.along[1], {b.distance_at(shares.y), b.distance_at(shares.y)})};
    }
    overlap.step = std::max({0.0, steps.from, -steps.to});
    overlap.shares_level = map.share_level({a.road, a.distance_at(0.5)}, {b.road, b.distance_at(0.5)});
    const auto longer = [](const Segment& line) {
        return Segment{glm::mix(line[0], line[1], -hair), glm::mix(line[0], line[1], 1 + hair)};
    };
    if (std::optional<Vec2> shares = crossing_of(longer(a.middle), longer(b.middle))) {
        shares = glm::clamp(*shares + (*shares * 2.0 - 1.0) * hair, 0.0, 1.0);
        overlap.crossing = {a.distance_at(shares->x), b.distance_at(shares->y)};
        overlap.step = std::abs(map.step_between(a.height_at(shares->x), b.height_at(shares->y)));
    }
    return overlap;
}

std::vector<Overlap> find_overlaps(const Roadmap& map) {
    const std::vector<RoadCell>& cells = map.cells();
    std::vector<std::vector<Overlap>> found(cells.size());
    std::atomic<std::size_t> count{0};
    const auto order = [&](std::size_t i) { return std::tuple(cells[i].road, cells[i].along.from, i); };
    parallel_for(cells.size(), [&](std::size_t i) {
        map.visit(bounds_of(cells[i].outline), [&](std::size_t other) {
            if (const auto own =
                    order(other) > order(i) ? overlap_between(map, cells[i], cells[other]) : std::nullopt) {
                found[i].push_back(*own);
            }
        });
        count += found[i].size();
        if (count > limits::road_overlaps) {
            throw Error(
                fmt::format("the paths lie on each other in more than {} places, which is the limit for "
                            "junctions; select fewer, such as one lap of a recording, or use --smooth",
                            limits::road_overlaps));
        }
    });
    std::vector<Overlap> all;
    all.reserve(count);
    for (const std::vector<Overlap>& own : found) {
        all.insert(all.end(), own.begin(), own.end());
    }
    std::ranges::stable_sort(all, {}, [](const Overlap& own) { return std::pair(own.roads, own.along[0].from); });
    return all;
}

/// A connected set of two roads' overlaps.
struct SharedRegion {
    std::array<Interval, 2> along;
    std::vector<const Overlap*> overlaps;
};

class ContactFinder {
public:
    ContactFinder(const Roadmap& map, const std::vector<RoadNode>& nodes, double snap) : map_(map), snap_(snap) {
        contacts_.folds.resize(map.paths().size());
        for (const RoadNode& node : nodes) {
            for (const RoadNode::Touch& a : node.touches) {
                for (const RoadNode::Touch& b : node.touches) {
                    add_node_pair(a.place, b.place);
                }
            }
        }
    }

    [[nodiscard]] Contacts find() && {
        std::vector<Overlap> overlaps = find_overlaps(map_);
        std::erase_if(overlaps, [&](const Overlap& overlap) { return take_as_fold(overlap); });
        for (std::span<const Overlap> rest = overlaps; !rest.empty();) {
            const auto own = std::ranges::equal_range(rest, rest.front().roads, {}, &Overlap::roads);
            std::ranges::for_each(regions_of(own), [&](const SharedRegion& region) { judge(region); });
            rest = rest.subspan(own.size());
        }
        return std::move(contacts_);
    }

private:
    void add_node_pair(const RoadPlace& a, const RoadPlace& b) {
        if (std::pair(a.road, a.distance) < std::pair(b.road, b.distance)) {
            nodes_.emplace(RoadPair(a.road, b.road), Vec2(a.distance, b.distance));
            contacts_.meetings.push_back({{{a.road, {a.distance, a.distance}}, {b.road, {b.distance, b.distance}}}});
        }
    }

    /// A corner of up to about 140 degrees overlaps itself within three widths, and is trimmed as any fold is.
    bool take_as_fold(const Overlap& overlap) {
        constexpr double most_widths = 3;
        const auto [road, other] = overlap.roads;
        const Spline& path = map_.path(road);
        Interval fold = spanning(overlap.along[0], overlap.along[1]);
        if (const Interval round_start{overlap.along[1].from, overlap.along[0].to + path.length()};
            path.closed() && round_start.length() < fold.length()) {
            fold = round_start;
        }
        if (road != other || fold.length() > most_widths * map_.width_at({road, (fold.from + fold.to) / 2})) {
            return false;
        }
        contacts_.folds[road].push_back(fold);
        return true;
    }

    [[nodiscard]] double width_of(const Overlap& overlap) const {
        return std::max(map_.width_at({overlap.roads.first, (overlap.along[0].from + overlap.along[0].to) / 2}),
                        map_.width_at({overlap.roads.second, (overlap.along[1].from + overlap.along[1].to) / 2}));
    }

    [[nodiscard]] std::vector<SharedRegion> regions_of(std::span<const Overlap> overlaps) const {
        std::vector<SharedRegion> regions;
        std::size_t first_open = 0;
        for (const Overlap& overlap : overlaps) {
            const double slack = width_of(overlap);
            while (first_open < regions.size() && regions[first_open].along[0].to + slack < overlap.along[0].from) {
                ++first_open;
            }
            const auto open = std::span(regions).subspan(first_open);
            const auto own = std::ranges::find_if(open, [&](const SharedRegion& region) {
                return is_within(region.along[0], overlap.along[0], slack) &&
                       is_within(region.along[1], overlap.along[1], slack);
            });
            SharedRegion& region = own == open.end() ? regions.emplace_back(SharedRegion{overlap.along}) : *own;
            region.along = {spanning(region.along[0], overlap.along[0]), spanning(region.along[1], overlap.along[1])};
            region.overlaps.push_back(&overlap);
        }
        return regions;
    }

    [[nodiscard]] bool has_node(const SharedRegion& region) const {
        const Overlap& any = *region.overlaps.front();
        const auto [first, end] = nodes_.equal_range(any.roads);
        const double slack = snap_ + width_of(any);
        return std::any_of(first, end, [&](const auto& node) {
            return is_within(region.along[0], {node.second.x, node.second.x}, slack) &&
                   is_within(region.along[1], {node.second.y, node.second.y}, slack);
        });
    }

    [[nodiscard]] bool is_at_an_end(const RoadPlace& place) const {
        const Spline& path = map_.path(place.road);
        return !path.closed() && std::min(place.distance, path.length() - place.distance) <= snap_ + outline_tolerance;
    }

    void add_crossing(const Overlap& overlap) {
        std::vector<std::array<RoadPlace, 2>>& list = contacts_.crossings;
        constexpr double same_crossing = 0.05;
        const std::array<RoadPlace, 2> own{
            {{overlap.roads.first, overlap.crossing->x}, {overlap.roads.second, overlap.crossing->y}}};
        const auto repeats = [&](std::size_t i) {
            return list.back().at(i).road == own.at(i).road &&
                   std::abs(list.back().at(i).distance - own.at(i).distance) < same_crossing;
        };
        if (!is_at_an_end(own[0]) && !is_at_an_end(own[1]) && (list.empty() || !repeats(0) || !repeats(1))) {
            list.push_back(own);
        }
    }

    /// It is placed where the paths cross, or else amid the overlap in which they are nearest in height.
    void add_flyover(const SharedRegion& region) {
        const Overlap& own = *std::ranges::min(
            region.overlaps, {}, [](const Overlap* overlap) { return std::pair(!overlap->crossing, overlap->step); });
        const auto& [first, second] = own.along;
        const Vec2 distances = own.crossing.value_or(Vec2(first.from + first.to, second.from + second.to) / 2.0);
        contacts_.flyovers.push_back({{{own.roads.first, distances.x}, {own.roads.second, distances.y}}});
    }

    /// Roads meet if they share a node, or else as they do where they cross, or else as they do over most of the
    /// region. Where they then part, as a ramp does from its road, the paving goes on if it soon ends anyway.
    void judge(const SharedRegion& region) {
        constexpr double most_widths_parted = 15;
        double met = 0;
        double parted = 0;
        std::optional<bool> meets_at_crossing;
        for (const Overlap* overlap : region.overlaps) {
            (overlap->meets() ? met : parted) += std::min(overlap->along[0].length(), overlap->along[1].length());
            if (overlap->crossing) {
                meets_at_crossing = meets_at_crossing.value_or(false) || overlap->meets();
            }
        }
        const bool meets = has_node(region) || meets_at_crossing.value_or(met > parted || parted == 0);
        const bool is_short = parted <= most_widths_parted * width_of(*region.overlaps.front());
        const bool has_any = has_node(region) || std::ranges::any_of(region.overlaps, &Overlap::meets);
        for (const Overlap* overlap : region.overlaps) {
            const bool is_paved =
                meets && has_any && (overlap->meets() || (is_short && overlap->step <= 2 * greatest_step));
            if (is_paved) {
                contacts_.meetings.push_back(
                    {{{overlap->roads.first, overlap->along[0]}, {overlap->roads.second, overlap->along[1]}}});
            }
            if (is_paved && overlap->crossing) {
                add_crossing(*overlap);
            }
        }
        if (!meets || !has_any) {
            add_flyover(region);
        }
    }

    const Roadmap& map_;
    double snap_;
    std::multimap<RoadPair, Vec2> nodes_;  // The distances on both roads.
    Contacts contacts_;
};

}  // namespace

Contacts find_contacts(const Roadmap& map, const std::vector<RoadNode>& nodes, double snap) {
    return ContactFinder(map, nodes, snap).find();
}

}  // namespace splinecast
