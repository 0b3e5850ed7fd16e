#include "generate/scatter/ribbons.hpp"

#include <map>
#include <span>

#include "core/job.hpp"
#include "path/offset/offset_legs.hpp"
#include "spatial/box_nodes.hpp"
#include "spatial/box_tests.hpp"

namespace splinecast {
namespace {

Ribbons::Rung rung_at(const Spline& path, double distance, Approach approach, std::uint32_t number) {
    const Station station = path.at(distance, approach);
    const Vec2 width = path.width_at(distance).value_or(Vec2(0));
    return {in_plan(station.position + station.left * width.x),
            in_plan(station.position),
            in_plan(station.position - station.left * width.y),
            in_plan(level_left(station.forward)),
            distance,
            number,
            path.closed()};
}

/// What an edge adds to the number of times that its outline goes round a place.
int winding_of(const Vec2& from, const Vec2& to, const Vec2& place) {
    const bool rises = to.y > place.y;
    if ((from.y > place.y) == rises || (plan_cross(to - from, place - from) > 0) != rises) {
        return 0;
    }
    return rises ? 1 : -1;
}

template <typename Corners>
double squared_gap(const Corners& box, const Vec2& place) {
    const double across = std::max({0.0, box.min.x - place.x, place.x - box.max.x});
    const double along = std::max({0.0, box.min.z - place.y, place.y - box.max.z});
    return across * across + along * along;
}

}  // namespace

Ribbons::Ribbons(const std::vector<Path>& paths, double tolerance) {
    for (std::uint32_t i = 0; i < paths.size(); ++i) {
        add_path(paths[i].spline(), i, tolerance);
    }
    plant_tree([](std::size_t, const Interval&) { return true; });
}

Ribbons::Ribbons(const Ribbons& whole, const std::function<bool(std::size_t, const Interval&)>& keeps)
    : rungs_(whole.rungs_), ends_(whole.ends_) {
    plant_tree(keeps);
}

void Ribbons::plant_tree(const std::function<bool(std::size_t, const Interval&)>& keeps) {
    std::vector<BoxTree::Item> items;
    for (std::size_t i = 0; i + 1 < rungs_.size(); ++i) {
        if (rungs_[i].path == rungs_[i + 1].path &&
            keeps(rungs_[i].path, {rungs_[i].distance, rungs_[i + 1].distance})) {
            Rectangle own;
            for (const Rung& rung : {rungs_[i], rungs_[i + 1]}) {
                std::ranges::for_each(std::array{rung.left, rung.middle, rung.right},
                                      [&](const Vec2& corner) { own.add(corner); });
            }
            items.push_back({i, {at_height(own.min, 0), at_height(own.max, 0)}});
            bounds_.add(own.min);
            bounds_.add(own.max);
        }
    }
    tree_ = BoxTree(std::move(items));
}

void Ribbons::add_path(const Spline& path, std::uint32_t number, double tolerance) {
    const std::vector<double>& steps = path.curve().step_distances();
    const std::vector<Kink>& kinks = path.curve().kinks();
    rungs_.push_back(rung_at(path, 0, Approach::leaving, number));
    const Rung first = rungs_.back();
    const std::size_t first_index = rungs_.size() - 1;
    for (std::size_t i = 1; i < steps.size(); ++i) {
        stop_if_cancelled();
        add_between(path, rung_at(path, steps[i], Approach::arriving, number), tolerance, 0);
        if (i + 1 < steps.size() && std::ranges::binary_search(kinks, steps[i], {}, &Kink::distance)) {
            add_mitre(rung_at(path, steps[i], Approach::leaving, number));
        }
    }
    ends_.insert(ends_.end(), {{first.left, first.right}, {rungs_.back().left, rungs_.back().right}});
    if (path.closed()) {
        add_mitre({first.left, first.middle, first.right, first.leftward, path.length(), number, true});
        rungs_[first_index].leftward = rungs_.back().leftward;
    }
}

// An ease of the width is an S, whose middle lies on its chord, so a quarter of the way along is tried too.
void Ribbons::add_between(const Spline& path, const Rung& end, double tolerance, int depth) {
    constexpr int deepest = 10;
    const Rung start = rungs_.back();
    const auto at = [&](double share) {
        return rung_at(path, std::lerp(start.distance, end.distance, share), Approach::leaving, end.path);
    };
    const auto strays = [&](const Rung& rung) {
        return std::max(distance_to_segment(rung.left, {start.left, end.left}),
                        distance_to_segment(rung.right, {start.right, end.right})) > tolerance;
    };
    constexpr double longest = 20;  // So that a quadrilateral says which stretch a place is beside.
    if (const Rung middle = at(0.5);
        depth < deepest && (end.distance - start.distance > longest || strays(middle) || strays(at(1.0 / 4)))) {
        add_between(path, middle, tolerance, depth + 1);
        add_between(path, end, tolerance, depth + 1);
    } else {
        rungs_.push_back(end);
    }
}

void Ribbons::add_mitre(const Rung& leaving) {
    const Rung arriving = rungs_.back();
    const auto tip = [&](const Vec2& before, const Vec2& after) {
        const Vec2 halfway = (before + after) / 2.0 - leaving.middle;
        const double reach = glm::distance(after, leaving.middle);
        const double cosine = std::max(glm::length(halfway) / reach, std::cos(sharpest_mitre / 2));
        return glm::length(halfway) > 0 ? leaving.middle + glm::normalize(halfway) * (reach / cosine) : leaving.middle;
    };
    Rung mitre = leaving;
    mitre.left = tip(arriving.left, leaving.left);
    mitre.right = tip(arriving.right, leaving.right);
    rungs_.insert(rungs_.end(), {mitre, leaving});
    for (Rung& rung : std::span(rungs_).last(3)) {
        rung.leftward = arriving.leftward + leaving.leftward;
    }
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
    const BoxNodes& nodes = tree_.nodes();
    std::optional<std::size_t> best;
    for (Pending<BoxNodes::most_depth> pending; !pending.empty() && reach > 0;) {
        const BoxNode& node = nodes[pending.pop()];
        if (squared_gap(node.box, place) > reach * reach) {
            continue;
        }
        if (!node.is_leaf()) {
            const auto [near, far] = std::minmax(node.children[0], node.children[1], [&](NodeNumber a, NodeNumber b) {
                return squared_gap(nodes[a].box, place) < squared_gap(nodes[b].box, place);
            });
            pending.push(far);
            pending.push(near);
            continue;
        }
        for (const BoxTree::Item& item : nodes.items_of(node)) {
            if (const double gap =
                    squared_gap(item.bounds, place) <= reach * reach ? gap_from(item.id, place) : infinity;
                gap < reach) {
                reach = gap;
                best = item.id;
            }
        }
    }
    if (!best) {
        return {};
    }
    const Rung& start = rungs_[*best];
    const Rung& end = rungs_[*best + 1];
    const Vec2 way = end.middle - start.middle;
    const double share =
        way == Vec2(0) ? 0 : std::clamp(glm::dot(place - start.middle, way) / glm::dot(way, way), 0.0, 1.0);
    const Vec2 at_rung = share == 0 ? start.leftward : end.leftward;
    const Vec2 leftward = share > 0 && share < 1 ? -quarter_turned(way) : at_rung;
    return {reach, start.path, std::lerp(start.distance, end.distance, share),
            glm::dot(place - glm::mix(start.middle, end.middle, share), leftward) > 0};
}

bool Ribbons::encloses(const Vec2& place) const {
    std::map<std::uint32_t, int> windings;
    tree_.query({at_height(place, 0), {std::max(place.x, bounds_.max.x), 0, place.y}}, [&](const BoxTree::Item& item) {
        if (const Rung& start = rungs_[item.id]; start.is_closed) {
            windings[start.path] += winding_of(start.middle, rungs_[item.id + 1].middle, place);
        }
    });
    return std::ranges::any_of(windings, [](const auto& entry) { return entry.second != 0; });
}

}  // namespace splinecast
