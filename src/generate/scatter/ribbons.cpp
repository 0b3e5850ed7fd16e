#include "generate/scatter/ribbons.hpp"

#include <map>

#include "network/network.hpp"

namespace splinecast {

Ribbons::Ribbons(const std::vector<Path>& paths, double tolerance, const std::vector<Junctions>& junctions) {
    for (std::uint32_t i = 0; i < paths.size(); ++i) {
        const std::vector<PlanRung> own = plan_rungs(paths[i].spline(), tolerance);
        for (const PlanRung& rung : own) {
            rungs_.push_back({rung, i, paths[i].closed(), &rung == &own.back()});
        }
        ends_.insert(ends_.end(), {{own.front().left, own.front().right}, {own.back().left, own.back().right}});
    }
    for (const Junctions& own : junctions) {
        add_corners(*own.network(), paths);
    }
    plant_tree([](std::size_t, const Interval&) { return true; });
}

Ribbons::Ribbons(const Ribbons& whole, const std::function<bool(std::size_t, const Interval&)>& keeps)
    : rungs_(whole.rungs_), ends_(whole.ends_) {
    plant_tree(keeps);
}

/// A patch is a fan of triangles, each of which is a quadrilateral whose right edge has no length.
void Ribbons::add_corners(const Network& network, const std::vector<Path>& paths) {
    std::map<const Spline*, std::uint32_t> numbers;
    for (std::uint32_t i = 0; i < paths.size(); ++i) {
        numbers.emplace(&paths[i].spline(), i);
    }
    for (const RoadCell& cell : network.map().cells()) {
        const auto path = cell.is_patch ? numbers.find(&network.map().path(cell.road)) : numbers.end();
        for (std::size_t i = 1; path != numbers.end() && i < cell.outline.size(); ++i) {
            PlanRung rung = network.map().rung_at({cell.road, cell.along.from}, Approach::leaving);
            rung.left = cell.outline[i];
            rung.right = cell.outline[0];
            rungs_.push_back({rung, path->second, false, i + 1 == cell.outline.size()});
        }
    }
}

void Ribbons::plant_tree(const std::function<bool(std::size_t, const Interval&)>& keeps) {
    std::vector<Rectangle> bounds(rungs_.size());
    for (std::size_t i = 0; i < rungs_.size(); ++i) {
        if (!rungs_[i].is_last && keeps(rungs_[i].path, {rungs_[i].distance, rungs_[i + 1].distance})) {
            for (const Rung& rung : {rungs_[i], rungs_[i + 1]}) {
                std::ranges::for_each(std::array{rung.left, rung.middle, rung.right},
                                      [&](const Vec2& corner) { bounds[i].add(corner); });
            }
            bounds_.add(bounds[i].min);
            bounds_.add(bounds[i].max);
        }
    }
    tree_ = PlanTree(bounds);
}

double Ribbons::gap_from(std::size_t quad, const Vec2& place) const {
    const Rung& start = rungs_[quad];
    const Rung& end = rungs_[quad + 1];
    const double from_edges = std::min(distance_to_segment(place, {start.left, end.left}),
                                       distance_to_segment(place, {start.right, end.right}));
    if (winding_of(start.left, end.left, place) + winding_of(end.left, end.right, place) +
            winding_of(end.right, start.right, place) + winding_of(start.right, start.left, place) !=
        0) {
        const auto from_end = [&](std::size_t which) {
            return start.is_closed ? infinity : distance_to_segment(place, ends_[2 * start.path + which]);
        };
        return -std::min({from_edges, from_end(0), from_end(1)});
    }
    return std::min({from_edges, distance_to_segment(place, {start.left, start.right}),
                     distance_to_segment(place, {end.left, end.right})});
}

Ribbons::Nearest Ribbons::nearest(const Vec2& place, double reach) const {
    const auto best = tree_.nearest(place, reach, [&](std::size_t quad) { return gap_from(quad, place); });
    if (!best) {
        return {};
    }
    const Rung& start = rungs_[best->item];
    const Rung& end = rungs_[best->item + 1];
    const Vec2 way = end.middle - start.middle;
    const double share = share_nearest(place, {start.middle, end.middle});
    const Vec2 at_rung = share == 0 ? start.leftward : end.leftward;
    const Vec2 leftward = share > 0 && share < 1 ? -quarter_turned(way) : at_rung;
    return {best->gap, start.path, std::lerp(start.distance, end.distance, share),
            glm::dot(place - glm::mix(start.middle, end.middle, share), leftward) > 0};
}

bool Ribbons::encloses(const Vec2& place) const {
    std::map<std::uint32_t, int> windings;
    tree_.visit({place, {std::max(place.x, bounds_.max.x), place.y}}, [&](std::size_t quad) {
        if (const Rung& start = rungs_[quad]; start.is_closed) {
            windings[start.path] += winding_of(start.middle, rungs_[quad + 1].middle, place);
        }
    });
    return std::ranges::any_of(windings, [](const auto& entry) { return entry.second != 0; });
}

}  // namespace splinecast
