#include "network/network.hpp"

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "network/plan/hubs.hpp"
#include "network/shape/grouping.hpp"

namespace splinecast {
namespace {

bool is_level(const std::vector<Path>& paths) {
    const double height = paths.front().frame_at(0).position.y;
    return std::ranges::all_of(paths, [&](const Path& path) {
        const Box bounds = path.spline().curve().bounds();
        return bounds.min.y == height && bounds.max.y == height && path.spline().greatest_roll() == 0 &&
               path.spline().options().bank_speed == 0;
    });
}

/// A road that goes through keeps its height, and one that ends comes to it. Otherwise the wider moves less.
std::vector<Tie> ties_of(const Roadmap& map, const std::vector<RoadNode>& nodes, const Contacts& contacts) {
    std::vector<Tie> ties;
    for (const RoadNode& node : nodes) {
        const bool has_only_ends = std::ranges::all_of(node.touches, &RoadNode::Touch::is_end);
        Tie& tie = ties.emplace_back();
        for (const auto& [place, is_end] : node.touches) {
            tie.push_back({place.road, place.distance, is_end && !has_only_ends ? 0 : map.width_at(place)});
        }
    }
    for (const auto& [a, b] : contacts.crossings) {
        ties.push_back({{a.road, a.distance, map.width_at(a)}, {b.road, b.distance, map.width_at(b)}});
    }
    return ties;
}

/// Two roads that part at a shallow angle are each level across, so on a hillside there would be a cliff between them.
/// Their edges are given one height at the nose.
void add_nose_ties(const Roadmap& map, const JunctionShape& shape, std::vector<Tie>& ties) {
    constexpr double least_turn = radians(145);
    for (const Fillet& fillet : shape.fillets) {
        if (fillet.turn < least_turn) {
            continue;
        }
        Tie& tie = ties.emplace_back();
        for (const auto& [stretch, edge, gap] : fillet.at_corner) {
            const Spline& path = map.path(edge.road);
            const Vec2 sides = path.width_at(edge.distance).value_or(Vec2(0));
            const RoadStretch& own = shape.stretches[stretch];
            const bool goes_through = has_mouth(map, own, false) == has_mouth(map, own, true);
            tie.push_back({edge.road, path.wrapped(edge.distance), goes_through ? sides.x + sides.y : 0,
                           path.at(edge.distance).left.y * (edge.side > 0 ? sides.x : -sides.y)});
        }
    }
}

/// Each corner is a fan of triangles, and each half of it is beside the road that it leaves.
std::vector<std::vector<RoadCell>> corner_patches(const Roadmap& map, const std::vector<JunctionShape>& shapes) {
    std::vector<const Fillet*> fillets;
    for (const JunctionShape& shape : shapes) {
        std::ranges::for_each(shape.fillets, [&](const Fillet& fillet) { fillets.push_back(&fillet); });
    }
    std::vector<std::vector<RoadCell>> corners(fillets.size());
    parallel_for(corners.size(), [&](std::size_t corner) {
        const Polygon& arc = fillets[corner]->arc;
        for (std::size_t i = 0; i + 1 < arc.size(); ++i) {
            const EdgePlace& beside = fillets[corner]->tangents.at(2 * i + 2 <= arc.size() ? 0 : 1).place;
            if (Polygon triangle{fillets[corner]->corner, arc[i], arc[i + 1]}; area_of(triangle) > 0) {
                corners[corner].push_back(map.patch(std::move(triangle), {beside.road, beside.distance}));
            }
        }
    });
    return corners;
}

}  // namespace

Network::Network(const std::vector<Path>& paths, const JunctionOptions& options, const ProfileOptions& profile)
    : map_(paths, profile.ground != nullptr), paved_(paths.size()) {
    for (const Path& path : paths) {
        roads_.emplace(&path.spline(), roads_.size());
    }
    const std::vector<RoadNode> nodes = find_nodes(map_, options.snap);
    fit_ends(map_, nodes);
    Contacts contacts = find_contacts(map_, nodes, options.snap);
    const bool stays_level = profile.ground == nullptr && profile.headroom == 0 && is_level(paths);
    std::vector<JunctionShape> shapes = shape_junctions(map_, nodes, contacts, options.corner_radius, stays_level);
    const std::vector<Tie> meetings = ties_of(map_, nodes, contacts);
    std::vector<Tie> ties = meetings;
    std::ranges::for_each(shapes, [&](const JunctionShape& shape) { add_nose_ties(map_, shape, ties); });
    profiles_ = profiled(paths, profile, &ties);
    map_.add_corners(corner_patches(map_, shapes));
    flyovers_ = std::move(contacts.flyovers);

    std::vector<Spine> spines;
    std::ranges::transform(profiles_, std::back_inserter(spines), &ProfiledPath::spine);
    junctions_.resize(shapes.size());
    parallel_for(shapes.size(), [&](std::size_t i) {
        junctions_[i] = raise_junction(std::move(shapes[i]), map_, spines, options.corner_radius, profile.tolerance);
    });
    index_stretches();
    place_junctions(meetings);
}

void Network::index_stretches() {
    for (std::size_t junction = 0; junction < junctions_.size(); ++junction) {
        for (std::size_t stretch = 0; stretch < junctions_[junction].stretches.size(); ++stretch) {
            paved_[junctions_[junction].stretches[stretch].road].push_back({junction, stretch});
        }
    }
    for (std::size_t road = 0; road < paved_.size(); ++road) {
        std::ranges::sort(paved_[road], {},
                          [&](const JunctionStretch& own) { return map_.path(road).wrapped(along(own).from); });
    }
}

/// A junction lies amid the places where its paths meet. If they only run side by side, it is midway along the first.
void Network::place_junctions(const std::vector<Tie>& ties) {
    std::vector<Rectangle> bounds(junctions_.size());
    for (const Tie& tie : ties) {
        const TiedPlace& main = *std::ranges::max_element(tie, {}, &TiedPlace::weight);
        if (const std::optional<JunctionStretch> own = last_from({main.path, main.distance})) {
            bounds[own->junction].add(map_.rung_at({main.path, main.distance}, Approach::leaving).middle);
        }
    }
    for (std::size_t i = 0; i < junctions_.size(); ++i) {
        const auto [road, own] = junctions_[i].stretches.front();
        const Vec2 place = bounds[i].min.x <= bounds[i].max.x
                               ? bounds[i].centre()
                               : map_.rung_at({road, (own.from + own.to) / 2}, Approach::leaving).middle;
        junctions_[i].position = at_height(place, junctions_[i].heights.at(place));
    }
}

std::optional<JunctionStretch> Network::last_from(const RoadPlace& place) const {
    const Spline& path = map_.path(place.road);
    const std::vector<JunctionStretch>& all = paved_[place.road];
    const auto next = std::ranges::upper_bound(all, path.wrapped(place.distance), {}, [&](const JunctionStretch& own) {
        return path.wrapped(along(own).from);
    });
    if (next != all.begin()) {
        return *(next - 1);
    }
    return all.empty() || !path.closed() ? std::nullopt : std::optional(all.back());
}

std::size_t Network::road_of(const Path& path) const {
    const auto found = roads_.find(&path.spline());
    if (found == roads_.end()) {
        throw Error("the junctions were not found among this path and its neighbours; give the same paths to both");
    }
    return found->second;
}

Stretches Network::in_junctions(std::size_t road) const {
    std::vector<Interval> intervals(paved_[road].size());
    std::ranges::transform(paved_[road], intervals.begin(), [&](const JunctionStretch& own) { return along(own); });
    return {map_.path(road).curve(), intervals};
}

std::optional<Mouth> Network::mouth_at(const RoadPlace& place, bool road_starts) const {
    constexpr double slack = 0.005;
    const Spline& path = map_.path(place.road);
    const std::optional<JunctionStretch> own = last_from({place.road, place.distance + (road_starts ? -slack : slack)});
    if (!own || !has_mouth(map_, {place.road, along(*own)}, road_starts)) {
        return std::nullopt;
    }
    const double apart = place.distance - (road_starts ? along(*own).to : along(*own).from);
    return std::abs(path.closed() ? std::remainder(apart, path.length()) : apart) <= slack
               ? std::optional(Mouth{own->junction, 2 * own->stretch + (road_starts ? 1 : 0)})
               : std::nullopt;
}

}  // namespace splinecast
