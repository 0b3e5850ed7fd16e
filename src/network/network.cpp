#include "network/network.hpp"

#include "core/parallel.hpp"
#include "network/plan/hubs.hpp"
#include "network/shape/grouping.hpp"
#include "network/surface/road_ties.hpp"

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

/// Each half of an arc is beside the road that it leaves.
std::vector<RoadCell> corner_patches(const Roadmap& map, const std::vector<JunctionShape>& shapes) {
    std::vector<RoadCell> patches;
    for (const JunctionShape& shape : shapes) {
        for (const Fillet& fillet : shape.fillets) {
            const auto middle = fillet.arc.begin() + std::ssize(fillet.arc) / 2;
            for (std::size_t half = 0; half < 2 && !fillet.arc.empty(); ++half) {
                Polygon fan{fillet.corner};
                fan.insert(fan.end(), half == 0 ? fillet.arc.begin() : middle,
                           half == 0 ? middle + 1 : fillet.arc.end());
                const EdgePlace& beside = fillet.tangents.at(half).place;
                patches.push_back(map.patch(std::move(fan), {beside.road, beside.distance}));
            }
        }
    }
    return patches;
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
    const std::vector<Tie> meetings = meeting_ties(map_, nodes, contacts);
    std::vector<Tie> ties = edge_ties(map_, nodes, shapes);
    ties.insert(ties.begin(), meetings.begin(), meetings.end());
    profiles_ = profiled(paths, profile, &ties);
    map_.add_patches(corner_patches(map_, shapes));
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
