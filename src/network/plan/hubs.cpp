#include "network/plan/hubs.hpp"

#include "core/job.hpp"

namespace splinecast {
namespace {

/// Metres by which a patch reaches into its roads, so that rounding leaves no hairline between them.
constexpr double patch_overlap = 0.02;

/// A road as it leaves a node. Its two sides are numbered: 0 faces the arm before it, and 1 the next.
struct Arm {
    RoadNode::Touch touch;
    double direction = 1;  // 1 if it leaves toward greater distances, and otherwise -1.
    Vec2 way{};
    Vec2 middle{};
    std::array<Vec2, 2> corners{};  // Of its cross-section, once that is moved to the node.

    [[nodiscard]] bool is_left(std::size_t side) const { return (side == 0) == (direction > 0); }
    [[nodiscard]] double half_width(std::size_t side) const { return glm::distance(corners.at(side), middle); }
};

class Hub {
public:
    Hub(Roadmap& map, const RoadNode& node, std::vector<RoadCell>& patches)
        : map_(map), place_(node.place), patches_(patches) {
        for (const RoadNode::Touch& touch : node.touches) {
            for (const double direction : {1, -1}) {
                if (!touch.is_end || (touch.place.distance == 0) == (direction > 0)) {
                    add_arm(touch, direction);
                }
            }
        }
        std::ranges::sort(
            arms_, {}, [](const Arm& arm) { return std::pair(std::atan2(arm.way.y, arm.way.x), arm.half_width(0)); });
    }

    void fit() {
        for (std::size_t i = 0; i < arms_.size(); ++i) {
            const Arm& first = arms_[i];
            const Arm& second = arms_[(i + 1) % arms_.size()];
            if (plan_cross(first.way, second.way) >= 0 && glm::dot(first.way, second.way) > 0) {
                cut_corner(first, 1, second);
                cut_corner(second, 0, first);
            } else {
                fill_gap(i);
            }
        }
    }

private:
    void add_patch(Polygon points, const Arm& arm) {
        patches_.push_back(map_.patch(convex_hull(std::move(points)), arm.touch.place));
    }

    /// An end that stops short of the node is carried on to it.
    void add_arm(const RoadNode::Touch& touch, double direction) {
        const PlanRung rung = map_.rung_at(touch.place, direction > 0 ? Approach::leaving : Approach::arriving);
        const Vec2 gap = touch.is_end ? place_ - rung.middle : Vec2(0);
        Arm arm{touch, direction, quarter_turned(glm::normalize(rung.left - rung.right)) * direction,
                rung.middle + gap};
        for (const std::size_t side : {0U, 1U}) {
            arm.corners.at(side) = (arm.is_left(side) ? rung.left : rung.right) + gap;
        }
        if (glm::dot(gap, arm.way) < -outline_tolerance) {
            const Vec2 inward = arm.way * patch_overlap;
            add_patch({rung.left + inward, rung.right + inward, rung.left, rung.right, arm.corners[0], arm.corners[1]},
                      arm);
        }
        if (!std::isnan(arm.way.x)) {
            arms_.push_back(arm);
        }
    }

    [[nodiscard]] Vec2 on_edge(const Arm& arm, std::size_t side, double away) const {
        const auto [road, distance] = arm.touch.place;
        const PlanRung rung = map_.rung_at({road, distance + away * arm.direction}, Approach::leaving);
        return arm.is_left(side) ? rung.left : rung.right;
    }

    /// The edge that bounds the gap after an arm may be that of a wider arm, which leaves almost with it.
    void fill_gap(std::size_t before) {
        constexpr double least_cosine = 0.85;
        const auto bundle = [&](std::size_t first, std::size_t step, std::size_t side) {
            std::vector<const Arm*> arms{&arms_[first % arms_.size()]};
            for (std::size_t i = 1; i + 1 < arms_.size(); ++i) {
                const Arm& own = arms_[(first + i * step) % arms_.size()];
                if (glm::dot(own.way, arms[0]->way) > least_cosine &&
                    own.half_width(side) > arms.back()->half_width(side)) {
                    arms.push_back(&own);
                }
            }
            return arms;
        };
        for (const Arm* first : bundle(before, arms_.size() - 1, 1)) {
            for (const Arm* second : bundle(before + 1, 1, 0)) {
                if (first != second && (first->touch.is_end || second->touch.is_end)) {
                    fill_between(*first, *second);
                }
            }
        }
    }

    void fill_between(const Arm& first, const Arm& second) {
        const bool is_reflex = plan_cross(first.way, second.way) < 0;
        constexpr double longest_mitre = 2.5;  // In half widths.
        constexpr double taper_per_step = 5;
        const Vec2 apart = second.corners[0] - first.corners[1];
        const Vec2 reaches =
            Vec2(plan_cross(apart, second.way), plan_cross(apart, first.way)) / plan_cross(first.way, second.way);
        if (!is_reflex && reaches.x >= 0 && reaches.y >= 0 && std::isfinite(reaches.x)) {
            return;
        }
        const double step = first.half_width(1) - second.half_width(0);
        const double taper = taper_per_step * std::abs(step);
        const double longest = longest_mitre * std::max(first.half_width(1), second.half_width(0));
        Polygon points{place_, first.corners[1], second.corners[0], on_edge(first, 1, patch_overlap),
                       on_edge(second, 0, patch_overlap)};
        const bool is_mitre = is_reflex && std::max(reaches.x, reaches.y) <= 0;
        if (std::min(reaches.x, reaches.y) >= -longest &&
            (is_mitre || (!is_reflex && std::max(reaches.x, reaches.y) <= taper))) {
            points.push_back(first.corners[1] + first.way * reaches.x);
        } else if (!is_mitre && taper > patch_overlap) {
            points.push_back(step > 0 ? on_edge(second, 0, taper) : on_edge(first, 1, taper));
        }
        points.push_back(place_ + quarter_turned(second.way - first.way) * (patch_overlap / 2));
        add_patch(std::move(points), first.touch.is_end && (step > 0 || !second.touch.is_end) ? first : second);
    }

    /// `other` is at an acute angle from the arm, on that side of it.
    void cut_corner(const Arm& arm, std::size_t side, const Arm& other) {
        const Vec2 beyond = quarter_turned(other.way) * (side == 1 ? 1.0 : -1.0);
        const double poke = glm::dot(arm.corners.at(side) - other.middle, beyond) - other.half_width(side);
        const double by = (poke + patch_overlap) / -glm::dot(arm.way, beyond);
        if (arm.touch.is_end && poke > outline_tolerance && by > 0 && by < 2 * arm.half_width(side)) {
            map_.cut_corner(arm.touch.place, arm.is_left(side), by);
        }
    }

    Roadmap& map_;
    Vec2 place_;
    std::vector<RoadCell>& patches_;
    std::vector<Arm> arms_;
};

}  // namespace

void fit_ends(Roadmap& map, const std::vector<RoadNode>& nodes) {
    std::vector<RoadCell> patches;
    for (const RoadNode& node : nodes) {
        stop_if_cancelled();
        Hub(map, node, patches).fit();
    }
    map.add_patches(std::move(patches));
}

}  // namespace splinecast
