#include "network/plan/roadmap.hpp"

#include "core/parallel.hpp"
#include "path/offset/offset_legs.hpp"

namespace splinecast {
namespace {

/// Metres. A path with no width still needs some, to meet another.
constexpr double least_road_width = 0.1;

/// Where two rungs cross, as they do inside a corner or a tight bend.
struct Pinch {
    bool is_left = false;
    Vec2 place{};
};

std::optional<Pinch> pinch_between(const PlanRung& a, const PlanRung& b) {
    const Vec2 ahead = quarter_turned(a.left - a.right);
    const bool is_left = glm::dot(b.left - a.left, ahead) < 0;
    if (!is_left && glm::dot(b.right - a.right, ahead) >= 0) {
        return std::nullopt;
    }
    const std::optional<Vec2> shares =
        a.distance == b.distance ? std::nullopt : crossing_of({a.left, a.right}, {b.left, b.right});
    return Pinch{is_left, shares ? glm::mix(a.left, a.right, shares->x) : a.middle};
}

RoadCell cell_between(std::size_t road, const PlanRung& a, const PlanRung& b) {
    RoadCell cell{{a.left, b.left, b.right, a.right},
                  road,
                  {a.distance, b.distance},
                  {a.middle, b.middle},
                  {a.height, b.height},
                  {{{a.left, a.right}, {b.left, b.right}}}};
    if (const std::optional<Pinch> pinch = pinch_between(a, b)) {
        cell.outline = pinch->is_left ? Polygon{pinch->place, b.right, a.right} : Polygon{a.left, b.left, pinch->place};
    }
    return cell;
}

/// A corner that is too sharp to mitre gets a blunt tip.
std::vector<PlanRung> with_blunt_bevels(std::vector<PlanRung> rungs) {
    for (std::size_t i = 1; i + 1 < rungs.size(); ++i) {
        const PlanRung& before = rungs[i - 1];
        const PlanRung& after = rungs[i + 1];
        const double turn =
            angle_between(at_height(before.left - before.right, 0), at_height(after.left - after.right, 0));
        if (PlanRung& mitre = rungs[i]; before.distance == after.distance && turn > sharpest_mitre) {
            const double share = std::cos(sharpest_mitre / 2);
            mitre.left = glm::mix(mitre.middle, mitre.left, share);
            mitre.right = glm::mix(mitre.middle, mitre.right, share);
        }
    }
    return rungs;
}

}  // namespace

double RoadCell::share_at(const Vec2& place) const {
    const auto ahead_of = [&](const Segment& rung) {
        return plan_cross(rung[0] - rung[1], place - rung[1]) / glm::distance(rung[0], rung[1]);
    };
    if (along.length() == 0) {
        return 0;
    }
    const double past_first = std::max(0.0, ahead_of(rungs[0]));
    const double whole = past_first + std::max(0.0, -ahead_of(rungs[1]));
    return whole > 0 ? past_first / whole : 0;
}

Roadmap::Roadmap(std::vector<Path> paths, bool is_draped)
    : paths_(std::move(paths)), is_draped_(is_draped), rungs_(paths_.size()) {
    parallel_for(paths_.size(), [&](std::size_t road) {
        rungs_[road] = with_blunt_bevels(plan_rungs(path(road), outline_tolerance, least_road_width));
    });
    add_patches({});
}

void Roadmap::add_patches(std::vector<RoadCell> patches) {
    constexpr double least_area = 1e-10;
    std::ranges::copy_if(cells_, std::back_inserter(patches), &RoadCell::is_patch);
    cells_.clear();
    for (std::size_t road = 0; road < rungs_.size(); ++road) {
        for (std::size_t i = 0; i + 1 < rungs_[road].size(); ++i) {
            cells_.push_back(cell_between(road, rungs_[road][i], rungs_[road][i + 1]));
        }
    }
    std::ranges::move(patches, std::back_inserter(cells_));
    std::erase_if(cells_, [](const RoadCell& cell) { return !(area_of(cell.outline) > least_area); });
    cells_.shrink_to_fit();
    std::vector<Rectangle> bounds(cells_.size());
    std::ranges::transform(cells_, bounds.begin(), bounds_of, &RoadCell::outline);
    tree_ = PlanTree(bounds);
}

RoadCell Roadmap::patch(Polygon outline, const RoadPlace& beside) const {
    const Curve& curve = path(beside.road).curve();
    const CurvePlace place = curve.locate(beside.distance);
    const Vec3 position = curve.position(place);
    return {.outline = std::move(outline),
            .road = beside.road,
            .along = {place.distance, place.distance},
            .middle = {in_plan(position), in_plan(position)},
            .heights = Vec2(position.y),
            .is_patch = true};
}

PlanRung Roadmap::rung_at(const RoadPlace& place, Approach approach) const {
    const Spline& own = path(place.road);
    if (!own.closed() && (place.distance <= 0 || place.distance >= own.length())) {
        return place.distance <= 0 ? rungs_[place.road].front() : rungs_[place.road].back();
    }
    return plan_rung_at(own, place.distance, approach, least_road_width);
}

double Roadmap::width_at(const RoadPlace& place) const {
    const Vec2 sides = path(place.road).width_at(place.distance).value_or(Vec2(0));
    return std::max(least_road_width, sides.x + sides.y);
}

std::vector<PlanRung> Roadmap::rungs_over(const RoadStretch& stretch) const {
    const std::vector<PlanRung>& all = rungs_[stretch.road];
    if (stretch.along.ring) {
        return all;
    }
    const auto [from, to, is_ring] = stretch.along;
    const Spline& own = path(stretch.road);
    std::vector<PlanRung> rungs{rung_at({stretch.road, from}, Approach::leaving)};
    const double first_lap = from - own.wrapped(from);
    for (int lap = 0; lap < (own.closed() ? 2 : 1); ++lap) {
        const double start = first_lap + lap * own.length();
        for (auto rung = std::ranges::upper_bound(all, std::max(0.0, from - start), {}, &PlanRung::distance);
             rung != all.end() && start + rung->distance < to; ++rung) {
            rungs.emplace_back(*rung).distance += start;
        }
    }
    rungs.push_back(rung_at({stretch.road, to}, Approach::arriving));
    return rungs;
}

bool Roadmap::share_level(const RoadPlace& a, const RoadPlace& b) const {
    return path(a.road).part_at(a.distance).level.meets(path(b.road).part_at(b.distance).level);
}

void Roadmap::cut_corner(const RoadPlace& end, bool is_left, double length) {
    constexpr double least_share = 0.002;  // A rung with no length would have no direction.
    std::vector<PlanRung>& rungs = rungs_[end.road];
    length = std::min(length, path(end.road).length() / 2);
    const double distance = std::abs(end.distance - length);
    const auto next = std::ranges::lower_bound(rungs, distance, {}, &PlanRung::distance);
    if (next->distance > distance) {
        rungs.insert(next, rung_at({end.road, distance}, Approach::leaving));
    }
    for (PlanRung& rung : rungs) {
        if (const double share = std::abs(rung.distance - end.distance) / length; share < 1) {
            Vec2& corner = is_left ? rung.left : rung.right;
            corner = glm::mix(rung.middle, corner, std::max(least_share, share));
        }
    }
}

std::vector<Polygon> outline_of(const std::vector<PlanRung>& rungs, bool is_ring) {
    Polygon left;
    Polygon right;
    for (std::size_t i = 0; i < rungs.size(); ++i) {
        if (const std::optional<Pinch> pinch = i > 0 ? pinch_between(rungs[i - 1], rungs[i]) : std::nullopt) {
            (pinch->is_left ? left : right).push_back(pinch->place);
        }
        left.push_back(rungs[i].left);
        right.push_back(rungs[i].right);
    }
    std::ranges::reverse(right);
    if (is_ring) {
        return {left, right};
    }
    left.insert(left.end(), right.begin(), right.end());
    return {left};
}

}  // namespace splinecast
